package org.bytedeco.pytorch.extras;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.bytedeco.pytorch.extras.MalformedWeights.expect;

import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;

/**
 * Reads a pickle of protocol 2 to 5 as plain data, and runs nothing. libtorch's reader is for files
 * that one trusts, and knows few of the types in Python's checkpoints.
 */
final class PickleReader {
  private static final int STEP_COST = 128;
  private static final int DEEPEST_KEY = 8;

  private final ByteBuffer input;
  private final PythonCalls calls;
  private final Allowance allowance;
  private final List<Object> stack = new ArrayList<>();
  private final Deque<Integer> marks = new ArrayDeque<>();
  private final Map<Integer, Object> memo = new HashMap<>();
  private final Map<Long, Integer> collisions = new HashMap<>();

  private PickleReader(byte[] pickle, PythonCalls.Storages storages, Allowance allowance) {
    input = ByteBuffer.wrap(pickle).order(LITTLE_ENDIAN);
    calls = new PythonCalls(storages, allowance);
    this.allowance = allowance;
  }

  /** Returns a tree of {@link Checkpoint}'s values, with a {@link StoredTensor} for each tensor. */
  static Object read(byte[] pickle, PythonCalls.Storages storages, Allowance allowance)
      throws MalformedWeights {
    PickleReader reader = new PickleReader(pickle, storages, allowance);
    try {
      for (int opcode = reader.unsigned(); opcode != Pickle.STOP; opcode = reader.unsigned()) {
        allowance.spend(STEP_COST);
        reader.step(opcode);
      }
      return reader.top();
    } catch (BufferUnderflowException | NoSuchElementException | IndexOutOfBoundsException e) {
      throw new MalformedWeights("its pickle is damaged at byte %d", reader.input.position());
    }
  }

  @SuppressWarnings("unchecked")
  static List<Object> list(Object value, String what) throws MalformedWeights {
    return expect(List.class, value, what);
  }

  private void step(int opcode) throws MalformedWeights {
    switch (opcode) {
      case Pickle.PROTO -> input.get();
      case Pickle.FRAME -> input.getLong();
      case Pickle.MARK -> marks.push(stack.size());
      case Pickle.POP -> pop(1);
      case Pickle.POP_MARK -> popToMark();
      case Pickle.BINPUT -> memo.put(unsigned(), top());
      case Pickle.LONG_BINPUT -> memo.put(input.getInt(), top());
      case Pickle.MEMOIZE -> memo.put(memo.size(), top());
      case Pickle.SETITEM -> setItems(pop(2));
      case Pickle.SETITEMS -> setItems(popToMark());
      case Pickle.APPEND -> append(pop(1));
      case Pickle.APPENDS, Pickle.ADDITEMS -> append(popToMark());
      case Pickle.BUILD -> setState(pop(1).get(0));
      // A storage's id describes it well enough.
      case Pickle.BINPERSID -> top();
      default -> stack.add(value(opcode));
    }
  }

  private Object value(int opcode) throws MalformedWeights {
    return switch (opcode) {
      case Pickle.NONE -> null;
      case Pickle.NEWTRUE -> true;
      case Pickle.NEWFALSE -> false;
      case Pickle.BININT -> (long) input.getInt();
      case Pickle.BININT1 -> (long) unsigned();
      case Pickle.BININT2 -> (long) input.getChar();
      case Pickle.LONG1 -> integer(bytes(unsigned()));
      case Pickle.BINFLOAT -> Double.longBitsToDouble(Long.reverseBytes(input.getLong()));
      case Pickle.BINUNICODE -> new String(bytes(input.getInt()), UTF_8);
      case Pickle.SHORT_BINUNICODE -> new String(bytes(unsigned()), UTF_8);
      case Pickle.BINBYTES -> bytes(input.getInt());
      case Pickle.SHORT_BINBYTES -> bytes(unsigned());
      case Pickle.BYTEARRAY8 -> bytes(input.getLong());
      case Pickle.EMPTY_DICT -> new LinkedHashMap<>();
      case Pickle.EMPTY_LIST, Pickle.EMPTY_TUPLE, Pickle.EMPTY_SET -> new ArrayList<>();
      case Pickle.TUPLE, Pickle.FROZENSET -> popToMark();
      case Pickle.TUPLE1, Pickle.TUPLE2, Pickle.TUPLE3 -> pop(opcode - Pickle.TUPLE1 + 1);
      case Pickle.BINGET -> recall(unsigned());
      case Pickle.LONG_BINGET -> recall(input.getInt());
      case Pickle.GLOBAL -> global(List.of(line(), line()));
      case Pickle.STACK_GLOBAL -> global(pop(2));
      case Pickle.REDUCE, Pickle.NEWOBJ -> call(pop(2));
      default ->
          throw new MalformedWeights(
              "its pickle has the opcode 0x%02x, which no checkpoint needs", opcode);
    };
  }

  private PythonObject global(List<Object> parts) throws MalformedWeights {
    String module = expect(String.class, parts.get(0), "a module's name");
    String name = expect(String.class, parts.get(1), "a global's name");
    allowance.spend(2L * (module.length() + name.length()));
    // Protocol 2 has the names of Python 2.
    return new PythonObject(
        (module.equals("__builtin__") ? "builtins" : module) + "." + name, new ArrayList<>());
  }

  private Object call(List<Object> parts) throws MalformedWeights {
    String function = expect(PythonObject.class, parts.get(0), "a function").type();
    return calls.result(function, list(parts.get(1), "a call's arguments"));
  }

  /** A dict's attributes, such as the _metadata of a state dict, are left out. */
  private void setState(Object state) {
    if (top() instanceof PythonObject object) {
      object.setState(state);
    }
  }

  private void append(List<Object> values) throws MalformedWeights {
    if (top() instanceof PythonObject object) {
      for (Object value : values) {
        put(object.items(), (long) object.items().size(), value);
      }
    } else {
      list(top(), "a list").addAll(values);
    }
  }

  @SuppressWarnings("unchecked")
  private void setItems(List<Object> pairs) throws MalformedWeights {
    Map<Object, Object> items =
        top() instanceof PythonObject object ? object.items() : expect(Map.class, top(), "a dict");
    for (int i = 0; i < pairs.size(); i += 2) {
      put(items, pairs.get(i), pairs.get(i + 1));
    }
  }

  private void put(Map<Object, Object> items, Object key, Object value) throws MalformedWeights {
    Object frozen = frozen(key, 0);
    // Keys with one hash code may take a linear search.
    long slot = (long) System.identityHashCode(items) << Integer.SIZE ^ Objects.hashCode(frozen);
    allowance.spend(STEP_COST + collisions.merge(slot, 1, Integer::sum) * weight(frozen));
    items.put(frozen, value);
  }

  /** Returns a key that cannot change. */
  private Object frozen(Object key, int depth) throws MalformedWeights {
    if (key instanceof Map || key instanceof StoredTensor || depth > DEEPEST_KEY) {
      throw new MalformedWeights("it has a key that is a tensor, a dict or a deep tuple");
    }
    if (!(key instanceof List<?> tuple)) {
      return key;
    }
    allowance.spend(STEP_COST + (long) Long.BYTES * tuple.size());
    List<Object> copy = new ArrayList<>();
    for (Object part : tuple) {
      copy.add(frozen(part, depth + 1));
    }
    return Collections.unmodifiableList(copy);
  }

  /** What it costs to compare a key with another. */
  private static long weight(Object key) {
    if (key instanceof List<?> tuple) {
      return 1 + tuple.stream().mapToLong(PickleReader::weight).sum();
    }
    return key instanceof String text ? Long.BYTES + text.length() : Long.BYTES;
  }

  private Object recall(int index) {
    if (!memo.containsKey(index)) {
      throw new NoSuchElementException();
    }
    return memo.get(index);
  }

  private Object top() {
    return stack.get(stack.size() - 1);
  }

  private List<Object> pop(int count) {
    if (count < 0) {
      throw new NoSuchElementException();
    }
    List<Object> top = stack.subList(stack.size() - count, stack.size());
    List<Object> values = new ArrayList<>(top);
    top.clear();
    return values;
  }

  private List<Object> popToMark() {
    return pop(stack.size() - marks.pop());
  }

  private static Object integer(byte[] littleEndian) {
    byte[] digits = new byte[littleEndian.length];
    for (int i = 0; i < digits.length; i++) {
      digits[i] = littleEndian[digits.length - 1 - i];
    }
    BigInteger number = digits.length == 0 ? BigInteger.ZERO : new BigInteger(digits);
    return number.bitLength() < Long.SIZE ? Long.valueOf(number.longValue()) : number;
  }

  private String line() {
    int start = input.position();
    int length = 0;
    while (unsigned() != '\n') {
      length++;
    }
    return new String(input.array(), start, length, UTF_8);
  }

  private byte[] bytes(long count) throws MalformedWeights {
    if (count < 0 || count > input.remaining()) {
      throw new BufferUnderflowException();
    }
    allowance.spend(2 * count);
    byte[] bytes = new byte[(int) count];
    input.get(bytes);
    return bytes;
  }

  private int unsigned() {
    return Byte.toUnsignedInt(input.get());
  }
}
