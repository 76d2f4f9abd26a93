package org.sunda.internal.upcall;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.sunda.internal.Memory;
import org.sunda.internal.Owner;
import org.sunda.internal.call.Library;
import org.sunda.internal.call.Scratch;

/** Every {@link Hold}, by its id. Ids are never used twice. */
public final class Holds {
  private static final Map<Long, Hold> BY_ID = new ConcurrentHashMap<>();
  private static final AtomicLong LAST_ID = new AtomicLong();

  // Spares most callbacks the map. An entry is replaced by a later one, or removed on release.
  private static final AtomicReferenceArray<Recent> RECENT = new AtomicReferenceArray<>(256);

  private record Recent(long id, Hold hold) {}

  /** Keeps its target alive, and puts off closing {@code pinned}, which may be null. */
  record Strong(Object target, Dispatcher dispatcher, Owner pinned) implements Hold {
    Strong {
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

  private Holds() {}

  public static Hold get(long id) {
    Recent recent = RECENT.get(placeOf(id));
    return recent != null && recent.id() == id ? recent.hold() : BY_ID.get(id);
  }

  private static int placeOf(long id) {
    return (int) id & (RECENT.length() - 1);
  }

  static long add(Hold hold) {
    long id = LAST_ID.incrementAndGet();
    BY_ID.put(id, hold);
    RECENT.set(placeOf(id), new Recent(id, hold));
    return id;
  }

  static void release(long id) {
    Recent recent = RECENT.get(placeOf(id));
    if (recent != null && recent.id() == id) {
      RECENT.compareAndSet(placeOf(id), recent, null);
    }
    Hold hold = BY_ID.remove(id);
    if (hold != null) {
      hold.released();
    }
  }

  /**
   * Returns the word for a {@code sunda::Peer}. The hold ends with the call unless one is made.
   *
   * @param overridden the address of one flag for each of the dispatcher's methods
   */
  static long offer(Scratch scratch, Hold hold, long overridden) {
    long offer = scratch.words(add(hold), overridden);
    scratch.after(() -> release(Memory.getLong(offer)));
    return offer;
  }

  /** Offers a hold that keeps an object alive and open. */
  public static long offerPinned(Scratch scratch, Library library, Owner owner) {
    Bridge.connect(library);
    return offer(scratch, new Strong(owner, null, owner), 0);
  }
}
