package org.sunda.internal.ownership;

import java.lang.invoke.VarHandle;
import java.lang.ref.Reference;
import org.sunda.internal.memory.Threads;

/**
 * The native object of an {@link Owner}: how to free it, and what will if no close does. That is
 * its scope, or the collector through a {@link Batch}, or the collector through a {@link Cleanup}
 * of its own. It only ever moves on to a cleanup, which costs the most.
 *
 * <p>A small {@code new Point()} in a busy loop joins a batch. If another object then keeps it,
 * their frees must be ordered, so {@link #cleanup} takes it out of the batch and gives it a
 * cleanup.
 */
abstract sealed class Allocation extends Occupancy permits Links {
  private Owner.Holding holding;
  private long deleter;
  private long handle;
  private final long bytes;
  private final Runnable action;
  // The class of its wrapper, if it has one.
  Class<?> type;
  // What the census lists the object under, if that is more than the name of its class.
  String label;
  // Where the object is counted; null if there is none.
  private final Ledger ledger;
  // Null while only a scope or a batch can free the object.
  private Cleanup cleanup;
  private Batch batch;
  private byte placeInBatch;
  private final boolean isQuiet;
  // Set once Java has freed the object, or given it up.
  private boolean isFreed;

  Allocation(
      Owner.Holding holding,
      long deleter,
      long handle,
      Runnable action,
      long bytes,
      Ledger ledger) {
    super(ledger == null ? Threads.currentId() : Homes.ofNewObject());
    boolean isAlone = holding == Owner.Holding.INERT || holding == Owner.Holding.QUIET;
    isQuiet = isAlone || holding == Owner.Holding.FOREIGN;
    this.holding = isAlone ? Owner.Holding.ALONE : holding;
    this.deleter = deleter;
    this.handle = handle;
    this.action = action;
    this.bytes = bytes;
    this.ledger = ledger;
  }

  /** Counts a new object, and decides what frees it. Returns whether to check the memory limits. */
  final boolean register(boolean isScoped, boolean isInert) {
    if (!isQuiet) {
      Turns.noteMaker();
    }
    Cleanup made = null;
    if ((!isScoped || Census.IS_TRACKING) && !(isInert && joinBatch())) {
      made = new Cleanup((Owner) this, ledger, deleter, handle, action);
      cleanup = made;
    }
    return ledger.add(made, bytes);
  }

  private boolean joinBatch() {
    if (Batch.suits(bytes) && ledger.local.isOfCurrentThread()) {
      batch = ledger.local.batchFor(ledger, this, deleter, bytes);
    }
    if (batch == null) {
      return false;
    }
    placeInBatch = batch.add(handle);
    return true;
  }

  private void leaveBatch() {
    Batch left = batch;
    if (left != null) {
      left.remove(placeInBatch, ledger.local.isOfCurrentThread());
      batch = null;
      Reference.reachabilityFence(left);
    }
  }

  final String origin() {
    return label == null && type != null ? type.getName() : label;
  }

  public final Owner.Holding holding() {
    Owner.Holding known = holding;
    // Whoever sees that it is shared goes on to use the handle as a share.
    VarHandle.acquireFence();
    return known;
  }

  public final long handle() {
    return handle;
  }

  public final long deleter() {
    return deleter;
  }

  /** Returns the size that this object adds to {@code Pointer.totalBytes()}. */
  public final long bytes() {
    return bytes;
  }

  /** Whether this record has no object of its own. */
  public final boolean ownsNothing() {
    return ledger == null;
  }

  /** Whether freeing the object runs none of the library's code. */
  final boolean isQuiet() {
    return isQuiet;
  }

  public final boolean isFreed() {
    return isFreed;
  }

  /** Keeps others from looking into an object that is about to be freed. */
  final void markFreed() {
    isFreed = true;
  }

  final boolean isFreedInJava() {
    return action != null;
  }

  /** Changes how the object is held and freed. Must not race with a close. */
  public final synchronized void rehold(Owner.Holding holding, long deleter, long handle) {
    if (batch != null) {
      cleanup();
    }
    this.deleter = deleter;
    this.handle = handle;
    VarHandle.releaseFence();
    this.holding = holding;
    if (cleanup != null) {
      cleanup.redirect(deleter, handle);
    }
  }

  /** Frees the object, after whatever borrows from it. */
  final void destroy() {
    isFreed = true;
    if (cleanup != null) {
      cleanup.closeNow();
    } else if (ledger != null) {
      leaveBatch();
      ledger.subtract(1, bytes);
      Destructors.run(deleter, handle, action);
    }
  }

  /** Makes sure that Java never frees the object. */
  final void giveUp() {
    isFreed = true;
    if (cleanup != null) {
      cleanup.disarm();
    } else if (ledger != null) {
      leaveBatch();
      ledger.subtract(1, bytes);
    }
  }

  public final boolean hasBorrowers() {
    return cleanup != null && !cleanup.borrowers().isEmpty();
  }

  /** Has what borrows from this moved object freed before {@code heir}, which now owns it. */
  public final void passBorrowersTo(Owner heir) {
    if (cleanup != null && isMoved()) {
      cleanup.passBorrowersTo(heir);
    }
  }

  /** Takes a closed object out of the totals, as its close would have, though it is not freed. */
  final void discount() {
    Cleanup tracked = cleanup();
    if (tracked != null) {
      ledger.discount(tracked);
    }
  }

  /** Makes sure that Java never frees the object, which stays usable. */
  public final void disown() {
    Cleanup tracked = cleanup();
    if (tracked != null) {
      tracked.disarm();
    }
    Reference.reachabilityFence(this);
  }

  /** Frees what borrows from an object that C++ is about to free. */
  final void closeBorrowers() {
    if (cleanup != null) {
      cleanup.closeBorrowers();
    }
  }

  /** Hands an object that has outlived its scope to the collector. */
  public final void track() {
    if (cleanup == null && batch == null && !hasEnded()) {
      cleanup();
    }
  }

  /** Takes the object from the collector and the totals. An explicit close still frees it. */
  public final void untrack() {
    Cleanup tracked = cleanup();
    if (tracked != null) {
      tracked.abandon();
      // Asking its guards is how they learn of a use, and so of this.
      ((Owner) this).isLive();
    }
    Reference.reachabilityFence(this);
  }

  public final synchronized boolean isUntracked() {
    return cleanup != null && !cleanup.counted;
  }

  /** Returns the cleanup, made on demand; null if there is nothing to free. */
  final synchronized Cleanup cleanup() {
    if (cleanup == null && ledger != null && !isFreed) {
      cleanup = new Cleanup((Owner) this, ledger, deleter, handle, action);
      leaveBatch();
      ledger.link(cleanup);
    }
    return cleanup;
  }
}
