package org.sunda.internal.upcall;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.sunda.internal.Memory;
import org.sunda.internal.Owner;
import org.sunda.internal.call.Library;
import org.sunda.internal.call.Scratch;

/** Every {@link Hold}, by its id. Ids are never used twice. */
public final class Holds {
  private static final Map<Long, Hold> BY_ID = new ConcurrentHashMap<>();
  private static final AtomicLong LAST_ID = new AtomicLong();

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
    return BY_ID.get(id);
  }

  static long add(Hold hold) {
    long id = LAST_ID.incrementAndGet();
    BY_ID.put(id, hold);
    return id;
  }

  static void release(long id) {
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
