package org.sunda.internal.bridge;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.platform.Unloading;

/** Every {@link JavaRef}, by its id. Ids are never used twice. */
public final class JavaRefs {
  private static final Map<Long, JavaRef> BY_ID = new ConcurrentHashMap<>();
  // C++ may still have ids from the runtime of a class loader that has gone. These are all higher.
  private static final AtomicLong LAST_ID = new AtomicLong(System.currentTimeMillis() << 20);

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
    if (holdsLoader(ref)) {
      Unloading.hold();
    }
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
      if (holdsLoader(ref)) {
        Unloading.letGo();
      }
      ref.released();
    }
  }

  /** What C++ keeps alive needs its classes, even if nothing in Java refers to them. */
  private static boolean holdsLoader(JavaRef ref) {
    return Unloading.IS_POSSIBLE && !(ref instanceof WeakJavaRef);
  }
}
