package org.bytedeco.pytorch.extras;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.bytedeco.pytorch.extras.MalformedWeights.expect;

import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;

/** Reads a state dict's pickle as plain data. What Python would call is only recorded. */
final class PickleReader {
  private static final Set<String> KNOWN =
      Set.of(
          Pickle.ORDERED_DICT,
          Pickle.UNTYPED_STORAGE,
          Pickle.PARAMETER,
          Pickle.TENSOR,
          Pickle.TENSOR_WITH_DTYPE);

  record Global(String name) {}

  record Call(String function, List<?> arguments) {}

  private record Dict(Map<Object, Object> items) {}

  private final ByteBuffer input;
  private final List<Object> stack = new ArrayList<>();
  private final Deque<Integer> marks = new ArrayDeque<>();
  private final Map<Integer, Object> memo = new HashMap<>();

  private PickleReader(byte[] pickle) {
    input = ByteBuffer.wrap(pickle).order(LITTLE_ENDIAN);
  }

  static Map<Object, Object> readDict(byte[] pickle) throws MalformedWeights {
    PickleReader reader = new PickleReader(pickle);
    try {
      for (int opcode = reader.unsigned(); opcode != Pickle.STOP; opcode = reader.unsigned()) {
        reader.step(opcode);
      }
      if (reader.top() instanceof Dict dict) {
        return dict.items;
      }
      throw new MalformedWeights("it holds no dict. In Python, save model.state_dict().");
    } catch (BufferUnderflowException | NoSuchElementException | IndexOutOfBoundsException e) {
      throw new MalformedWeights("its pickle is damaged at byte %d", reader.input.position());
    }
  }

  /** Whether a value is a dict that maps the key to True. */
  static boolean isSet(Object flags, String key) {
    return flags instanceof Dict dict && Boolean.TRUE.equals(dict.items.get(key));
  }

  private void step(int opcode) throws MalformedWeights {
    switch (opcode) {
      case Pickle.PROTO -> input.get();
      case Pickle.FRAME -> input.getLong();
      case Pickle.MARK -> marks.push(stack.size());
      case Pickle.BINPUT -> memo.put(unsigned(), top());
      case Pickle.LONG_BINPUT -> memo.put(input.getInt(), top());
      case Pickle.MEMOIZE -> memo.put(memo.size(), top());
      case Pickle.SETITEM -> setItems(pop(2));
      case Pickle.SETITEMS -> setItems(popToMark());
      // A storage's id describes it well enough.
      case Pickle.BINPERSID -> top();
      // No tensor is made from a list's items, or from an attribute such as _metadata.
      case Pickle.APPEND, Pickle.BUILD -> pop(1);
      case Pickle.APPENDS -> popToMark();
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
      case Pickle.EMPTY_DICT -> new Dict(new LinkedHashMap<>());
      case Pickle.EMPTY_LIST -> new Object();
      case Pickle.EMPTY_TUPLE -> List.of();
      case Pickle.TUPLE -> popToMark();
      case Pickle.TUPLE1, Pickle.TUPLE2, Pickle.TUPLE3 -> pop(opcode - Pickle.TUPLE1 + 1);
      case Pickle.BINGET -> recall(unsigned());
      case Pickle.LONG_BINGET -> recall(input.getInt());
      case Pickle.GLOBAL -> global(List.of(line(), line()));
      case Pickle.STACK_GLOBAL -> global(pop(2));
      case Pickle.REDUCE -> call(pop(2));
      default ->
          throw new MalformedWeights(
              "its pickle has the opcode 0x%02x, which no state dict needs", opcode);
    };
  }

  private static Global global(List<Object> parts) throws MalformedWeights {
    String name =
        expect(String.class, parts.get(0), "a module's name")
            + "."
            + expect(String.class, parts.get(1), "a global's name");
    if (!KNOWN.contains(name) && ElementType.find(ElementType::python, name).isEmpty()) {
      throw new MalformedWeights(
          "it needs Python's %s, and only dense tensors can be read. In Python, save"
              + " model.state_dict().",
          name);
    }
    return new Global(name);
  }

  private static Object call(List<Object> parts) throws MalformedWeights {
    String function = expect(Global.class, parts.get(0), "a function").name;
    List<?> arguments = expect(List.class, parts.get(1), "a call's arguments");
    if (function.equals(Pickle.ORDERED_DICT) && arguments.isEmpty()) {
      return new Dict(new LinkedHashMap<>());
    }
    return function.equals(Pickle.PARAMETER) ? arguments.get(0) : new Call(function, arguments);
  }

  private void setItems(List<Object> pairs) throws MalformedWeights {
    Dict dict = expect(Dict.class, top(), "a dict");
    for (int i = 0; i < pairs.size(); i += 2) {
      // Hashing a tuple of shared tuples could take for ever.
      Object key = pairs.get(i);
      if (!(key instanceof String || key instanceof Long)) {
        throw new MalformedWeights("it has a key that is neither a string nor an integer");
      }
      dict.items.put(key, pairs.get(i + 1));
    }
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
    StringBuilder line = new StringBuilder();
    for (int c = unsigned(); c != '\n'; c = unsigned()) {
      line.append((char) c);
    }
    return line.toString();
  }

  private byte[] bytes(int count) {
    if (count < 0 || count > input.remaining()) {
      throw new BufferUnderflowException();
    }
    byte[] bytes = new byte[count];
    input.get(bytes);
    return bytes;
  }

  private int unsigned() {
    return Byte.toUnsignedInt(input.get());
  }
}
