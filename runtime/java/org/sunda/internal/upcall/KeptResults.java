package org.sunda.internal.upcall;

import java.lang.ref.ReferenceQueue;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.call.Captures;
import org.sunda.internal.call.Wrappers;
import org.sunda.internal.memory.Libc;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.ownership.Owner.Holding;
import org.sunda.internal.platform.Log;

/**
 * Keeps what the callbacks of one class return by address. C++ does not say when it is done with
 * such a result, so each lives until it is closed, or for as long as the callback that gave it.
 *
 * <p>In {@code tree.fill(() -> new Node())} the lambda ends with the call, and the tree goes on. So
 * an object that a lambda returns by pointer, and does not itself hold, lives until it is closed.
 */
final class KeptResults {
  private static final long SLOT = Long.MIN_VALUE;
  private static final int FIRST_SWEEP = 16;
  private static final int SUSPICIOUSLY_MANY = 8192;
  private static final int NEWEST = 64;

  /** A text that a callback has returned, and the copy that serves each time that it does again. */
  private static final class Text {
    final Owner first;
    BytePointer copy;

    Text(Owner first) {
      this.first = first;
    }
  }

  /** The results of one callback. */
  private final class Results {
    final Set<Object> kept = Collections.newSetFromMap(new IdentityHashMap<>(2));
    final Map<ByteBuffer, Text> texts = new HashMap<>();
    private int nextSweep = FIRST_SWEEP;

    void add(Object result) {
      if (kept.add(result) && kept.size() >= nextSweep) {
        kept.removeIf(other -> other instanceof Owner owner && !owner.isLive());
        texts.values().removeIf(text -> text.copy == null && !text.first.isLive());
        nextSweep = Math.max(FIRST_SWEEP, 2 * kept.size());
        if (kept.size() >= SUSPICIOUSLY_MANY) {
          warn(kept.size());
        }
      }
    }
  }

  private final Class<?> dispatcher;
  private final Map<WeakKey, Results> ofLambdas = new HashMap<>();
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
  private final Results untilClosed = new Results();
  // These outlive their lambdas: a call may return what its callback did.
  private final ArrayDeque<Object> newest = new ArrayDeque<>();
  private boolean hasWarned;

  KeptResults(Class<?> dispatcher) {
    this.dispatcher = dispatcher;
  }

  /** Returns what to hold; null for memory that is C++'s own. */
  private static Object keepable(Object result) {
    return result instanceof Pointer ? Wrappers.owner(result) : result;
  }

  synchronized void keep(Object target, Object result) {
    Object kept = keepable(result);
    if (kept == null) {
      return;
    }
    resultsOf(target).add(kept);
    if (Wrappers.owner(target) == null && newest.peekLast() != kept) {
      newest.addLast(kept);
      if (newest.size() > NEWEST) {
        newest.removeFirst();
      }
    }
  }

  synchronized void keepObject(Object target, Object result) {
    Owner owner = Wrappers.owner(result);
    if (owner == null || untilClosed.kept.contains(owner)) {
      return;
    }
    if (Wrappers.owner(target) != null
        || resultsOf(target).kept.contains(owner)
        || Captures.of(target).contains(owner)) {
      keep(target, result);
    } else {
      untilClosed.add(owner);
    }
  }

  /** {@code return new BytePointer("name")} keeps two copies, however often it runs. */
  synchronized BytePointer keepText(Object target, BytePointer result) {
    byte[] bytes = Wrappers.isOwning(result) ? wholeText(result) : null;
    if (bytes != null) {
      Owner owner = Wrappers.owner(result);
      Text text =
          resultsOf(target).texts.computeIfAbsent(ByteBuffer.wrap(bytes), key -> new Text(owner));
      if (text.first != owner) {
        if (text.copy == null) {
          text.copy = copyOf(bytes);
        }
        keep(target, text.copy);
        return text.copy;
      }
    }
    keep(target, result);
    return result;
  }

  /** Returns the characters and the zero, or null if the pointer has room for anything else. */
  private static byte[] wholeText(BytePointer pointer) {
    long capacity = pointer.capacity();
    if (pointer.position() != 0 || capacity <= 0 || capacity > Integer.MAX_VALUE / 2) {
      return null;
    }
    byte[] bytes = new byte[(int) capacity];
    new BytePointer(pointer).limit(capacity).get(bytes);
    int length = 0;
    while (length < bytes.length && bytes[length] != 0) {
      length++;
    }
    return length == bytes.length - 1 ? bytes : null;
  }

  /** The copy must not join the scope that the call from Java was made in. */
  private static BytePointer copyOf(byte[] bytes) {
    BytePointer copy = new BytePointer((Pointer) null);
    long address = Memory.putCString(Memory.malloc(bytes.length + 1L), bytes);
    long free = Libc.FREE.address();
    Owner record =
        Owner.create("copy of a result", Holding.FOREIGN, free, address, null, bytes.length, false);
    Wrappers.view(copy, address, bytes.length, record);
    return copy;
  }

  private Results resultsOf(Object target) {
    Owner owner = Wrappers.owner(target);
    if (owner != null) {
      if (owner.kept(SLOT) instanceof Results results) {
        return results;
      }
      Results results = new Results();
      owner.keep(SLOT, results);
      return results;
    }
    for (Object gone = collected.poll(); gone != null; gone = collected.poll()) {
      ofLambdas.remove(gone);
    }
    Results results = ofLambdas.get(new WeakKey(target, null));
    if (results == null) {
      results = new Results();
      ofLambdas.put(new WeakKey(target, collected), results);
    }
    return results;
  }

  private void warn(int count) {
    if (!hasWarned) {
      hasWarned = true;
      Log.warn(
          count
              + " results of a "
              + dispatcher.getEnclosingClass().getName()
              + " are kept in case C++ stored their addresses. Close each one that C++ is done"
              + " with, or return the same object again.",
          null);
    }
  }
}
