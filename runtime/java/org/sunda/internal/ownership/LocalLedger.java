package org.sunda.internal.ownership;

import java.lang.ref.WeakReference;
import org.sunda.internal.memory.Threads;

/** The part of a {@link Ledger} that one busy thread has to itself, and so uses with no lock. */
final class LocalLedger {
  private static final int OPEN_BATCHES = 16;

  final Tally tally = new Tally();

  // Each thread only asks whether this is its own id, so a stale value does no harm.
  private long threadId = -1;
  private WeakReference<Thread> thread = new WeakReference<>(null);
  // By deleter. A batch that none of its members refers to must be collected.
  private final WeakReference<?>[] openBatches = new WeakReference<?>[OPEN_BATCHES];

  boolean isOfCurrentThread() {
    return threadId == Threads.currentId();
  }

  /** Gives this to the current thread, unless a living one has it. */
  void claim() {
    Thread current = Thread.currentThread();
    if (Threads.isVirtual(current)) {
      return;
    }
    synchronized (this) {
      Thread resident = thread.get();
      if (resident == null || !resident.isAlive()) {
        thread = new WeakReference<>(current);
        threadId = Threads.idOf(current);
      }
    }
  }

  /** Returns a batch with room, or null while another class has this one's place. */
  Batch batchFor(Ledger ledger, Allocation member, long deleter, long bytesEach) {
    // Functions start at multiples of 16.
    int place = (int) (deleter >>> 4) & (OPEN_BATCHES - 1);
    WeakReference<?> open = openBatches[place];
    if (open != null && open.get() instanceof Batch batch && !batch.isFull()) {
      return batch.isFor(deleter, bytesEach) ? batch : null;
    }
    Batch batch = new Batch(ledger, member.origin(), deleter, bytesEach);
    openBatches[place] = new WeakReference<>(batch);
    return batch;
  }
}
