package org.sunda.internal.ownership;

import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.sunda.internal.memory.Native;

/**
 * Ends the {@code java.nio} buffers over one object's elements, once C++ has moved those. A buffer
 * asks nobody before a read, so the guards of its view are asked as each call leaves the object.
 *
 * <p>After {@code FloatBuffer b = samples.data().asBuffer(); samples.resize(1000);} the buffer
 * throws.
 */
public final class BufferWatch {
  // A call checks so many, and those after it go on to the others.
  private static final int CHECKS_PER_CALL = 64;

  private record Range(long address, int bytes) {}

  /** Only the buffers over one range refer to this. */
  private static final class Watched {
    final List<Owner.Guard> guards;
    final Object lease;
    ByteBuffer whole;
    Runnable ending;

    Watched(List<Owner.Guard> guards, Object lease) {
      this.lease = lease;
      this.guards = guards;
    }

    /** Returns whether it has ended, which it cannot while a channel is using it. */
    boolean endIfStale() {
      if (guards.stream().allMatch(guard -> guard.whyInvalid() == null)) {
        return false;
      }
      try {
        ending.run();
        return true;
      } catch (IllegalStateException inUse) {
        return false;
      }
    }
  }

  private final LinkedHashMap<Range, WeakReference<Watched>> buffers = new LinkedHashMap<>();

  BufferWatch() {}

  /** Returns a buffer over memory that lasts as long as {@code view}, which may be null. */
  public static ByteBuffer newBuffer(long address, int bytes, Owner view) {
    Object lease = view == null ? null : view.lease();
    List<Owner.Guard> guards = new ArrayList<>();
    Owner root = view;
    for (; root != null && root.ownsNothing(); root = firstRootOf(root)) {
      if (root.guard() != null) {
        guards.add(root.guard());
      }
    }
    if (root == null || guards.isEmpty()) {
      return Native.BACKEND.newBuffer(address, bytes, lease);
    }
    // C++ may keep the check, which must not keep the root.
    WeakReference<Owner> weakRoot = new WeakReference<>(root);
    guards.forEach(guard -> guard.callOnChange(() -> checkBuffersOf(weakRoot.get())));
    return root.stores().sight().buffers().over(new Range(address, bytes), guards, lease);
  }

  private static void checkBuffersOf(Owner root) {
    if (root != null) {
      Owner.exit(root.enter());
    }
  }

  private static Owner firstRootOf(Owner record) {
    return record.roots().isEmpty() ? null : record.roots().get(0);
  }

  /** A loop that asks for the same buffer again and again adds no check. */
  private synchronized ByteBuffer over(Range range, List<Owner.Guard> guards, Object lease) {
    WeakReference<Watched> known = buffers.get(range);
    Watched watched = known == null ? null : known.get();
    if (watched == null || watched.endIfStale()) {
      Watched made = new Watched(guards, lease);
      made.whole =
          Native.BACKEND.newEndableBuffer(
              range.address, range.bytes, made, ending -> made.ending = ending);
      buffers.put(range, new WeakReference<>(made));
      watched = made;
    }
    return watched.whole.duplicate();
  }

  synchronized boolean isEmpty() {
    return buffers.isEmpty();
  }

  /** Call this as a call leaves the object. */
  synchronized void check() {
    for (int left = Math.min(buffers.size(), CHECKS_PER_CALL); left > 0; left--) {
      var next = buffers.entrySet().iterator().next();
      buffers.remove(next.getKey());
      Watched watched = next.getValue().get();
      if (watched != null && !watched.endIfStale()) {
        buffers.put(next.getKey(), next.getValue());
      }
    }
  }
}
