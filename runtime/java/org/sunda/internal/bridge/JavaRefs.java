package org.sunda.internal.bridge;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.sunda.internal.ownership.Owner;

/** Every {@link JavaRef}, by its id. Ids are never used twice. */
public final class JavaRefs {
  private static final Map<Long, JavaRef> BY_ID = new ConcurrentHashMap<>();
  private static final AtomicLong LAST_ID = new AtomicLong();

  // Spares most callbacks the map. An entry is replaced by a later one, or removed on release.
  private static final AtomicReferenceArray<Recent> RECENT = new AtomicReferenceArray<>(256);

  private record Recent(long id, JavaRef ref) {}

  /** Keeps its target alive, and puts off closing {@code pinned}, which may be null. */
  public record Strong(Object target, Callee callee, Owner pinned) implements JavaRef {
    public Strong {
      if (pinned != null) {
        pinned.pin();
      }
    }

    @Override
    public void released() {
      if (pinned != null) {
        pinned.unpin();
      }
    }
  }

  private JavaRefs() {}

  static JavaRef get(long id) {
    Recent recent = RECENT.get(placeOf(id));
    return recent != null && recent.id() == id ? recent.ref() : BY_ID.get(id);
  }

  private static int placeOf(long id) {
    return (int) id & (RECENT.length() - 1);
  }

  /** Returns the id by which C++ can reach the object from now on. */
  public static long add(JavaRef ref) {
    Bridge.ensureOpen();
    long id = LAST_ID.incrementAndGet();
    BY_ID.put(id, ref);
    RECENT.set(placeOf(id), new Recent(id, ref));
    return id;
  }

  public static void release(long id) {
    Recent recent = RECENT.get(placeOf(id));
    if (recent != null && recent.id() == id) {
      RECENT.compareAndSet(placeOf(id), recent, null);
    }
    JavaRef ref = BY_ID.remove(id);
    if (ref != null) {
      ref.released();
    }
  }
}
