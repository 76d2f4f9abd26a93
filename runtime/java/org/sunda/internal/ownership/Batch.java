package org.sunda.internal.ownership;

import org.sunda.internal.memory.Native;

/**
 * Small inert objects of one class, which the collector tracks as one. A phantom reference for each
 * would cost several times what making and freeing it does.
 *
 * <p>Each member's record refers to its batch, so those that are left are freed once all of them
 * are unreachable. Only the thread that has the {@link LocalLedger} adds to it.
 */
final class Batch {
  private static final int MOST_MEMBERS = 32;
  // What one live member can keep from being freed: about twice its own records in Java.
  private static final long MOST_BYTES = 512;
  private static final int FEWEST_MEMBERS = 4;

  /** What outlasts a batch, to free its members. A handle of zero is one that has left. */
  record Members(Ledger ledger, long deleter, long bytesEach, long[] handles) implements Runnable {
    long count() {
      long count = 0;
      for (long handle : handles) {
        count += handle == 0 ? 0 : 1;
      }
      return count;
    }

    @Override
    public void run() {
      long count = count();
      ledger.subtract(count, count * bytesEach);
      for (long handle : handles) {
        if (handle != 0) {
          Native.call(deleter, handle);
        }
      }
    }
  }

  private final long deleter;
  private final long bytesEach;
  private final long[] handles;
  // The collector tracks this.
  private final Owner token = Owner.unowned();
  private int size;

  Batch(Ledger ledger, String origin, long deleter, long bytesEach) {
    this.deleter = deleter;
    this.bytesEach = bytesEach;
    handles = new long[(int) Math.min(MOST_MEMBERS, MOST_BYTES / bytesEach)];
    token.label = origin;
    Cleanup cleanup =
        new Cleanup(token, ledger, 0, 0, new Members(ledger, deleter, bytesEach, handles));
    cleanup.counted = false;
    ledger.link(cleanup);
  }

  static boolean suits(long bytesEach) {
    return bytesEach > 0
        && bytesEach <= MOST_BYTES / FEWEST_MEMBERS
        && Collector.QUEUE != null
        && !Census.IS_TRACKING;
  }

  /** The linker folds identical deleters, so classes of one size may share a batch. */
  boolean isFor(long otherDeleter, long otherBytes) {
    return deleter == otherDeleter && bytesEach == otherBytes;
  }

  boolean isFull() {
    return size == handles.length;
  }

  /** Returns the new member's place. */
  byte add(long handle) {
    handles[size] = handle;
    return (byte) size++;
  }

  /** Gives the last place to the next member, so that a loop which closes all needs one batch. */
  void remove(int place, boolean isAddingThread) {
    handles[place] = 0;
    if (isAddingThread && place == size - 1) {
      size = place;
    }
  }
}
