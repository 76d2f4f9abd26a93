package org.sunda.internal;

import java.lang.ref.Reference;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/**
 * The record of one owned native object: whether it is live, how to free it, and what it keeps.
 *
 * <p>The collector watches this record rather than a wrapper, so every wrapper, view and buffer
 * that refers to it keeps the native object alive.
 */
public final class Owner {
  /** How C++ holds the object, which decides whether it can be moved or shared. */
  public enum Holding {
    ALONE,
    /** Alone, and freeing it runs none of the library's code. Its record says {@link #ALONE}. */
    INERT,
    ARRAY,
    /** By a unique pointer with a deleter of its own, which the handle points at. */
    BOXED,
    SHARED,
    /** By a library's own shared or intrusive pointer. */
    INTRUSIVE,
    /** Not made by Sunda's thunks: {@code malloc}, a Java deallocator, JNI code, or nothing. */
    FOREIGN
  }

  /** An extra condition on a view, such as "the container has not reallocated". */
  public interface Guard {
    /** Returns null while valid; otherwise what happened, as a phrase to follow a name. */
    String whyInvalid();
  }

  private static final int CLOSED = 1;
  private static final int MOVED = 2;
  private static final int BORROWS = 4;
  // A Java deallocator is running, and may still pass the wrapper to a native delete function.
  private static final int CLOSING = 8;
  private static final int CLOSE_WHEN_UNPINNED = 16;
  // The bits from here up count pins.
  private static final int PIN = 32;

  private static final AtomicIntegerFieldUpdater<Owner> STATE =
      AtomicIntegerFieldUpdater.newUpdater(Owner.class, "state");
  private static final AtomicIntegerFieldUpdater<Owner> REFERENCES =
      AtomicIntegerFieldUpdater.newUpdater(Owner.class, "references");

  private volatile int state;
  private volatile int references;
  // Set before the state says closed, moved or borrowing. Not volatile, so a loop checks it once.
  private boolean mayBeDead;
  private Holding holding;
  private long deleter;
  private long handle;
  private final long bytes;
  private final Runnable action;
  // What the census lists the object under.
  String origin;
  // Where this record is counted; null if it owns nothing.
  private final Ledger ledger;
  // Null while only a scope or a batch can free the object.
  private Cleanup cleanup;
  private Batch batch;
  private byte placeInBatch;
  private Links links;
  private Thread thread;
  private Object tag;

  private Owner(
      Holding holding, long deleter, long handle, Runnable action, long bytes, Ledger ledger) {
    this.holding = holding;
    this.deleter = deleter;
    this.handle = handle;
    this.action = action;
    this.bytes = bytes;
    this.ledger = ledger;
  }

  /**
   * Records a new object, freed by {@code deleter(handle)} or else by {@code action}.
   *
   * @param kind its class's name, or some words for it
   * @param scoped whether a scope takes the first reference, and so must {@link #watch} the record
   *     if it survives
   * @throws OutOfMemoryError if a memory limit is passed, after freeing the object
   */
  public static Owner create(
      String kind,
      Holding holding,
      long deleter,
      long handle,
      Runnable action,
      long bytes,
      boolean scoped) {
    Ledger ledger = Ledger.ofCurrentThread();
    boolean isInert = holding == Holding.INERT;
    Owner owner =
        new Owner(isInert ? Holding.ALONE : holding, deleter, handle, action, bytes, ledger);
    owner.origin = Census.origin(kind);
    if (scoped) {
      REFERENCES.lazySet(owner, 1);
    }
    Cleanup cleanup = null;
    if ((!scoped || Census.IS_TRACKING) && !(isInert && owner.joinBatch())) {
      cleanup = new Cleanup(owner, ledger, deleter, handle, action);
      owner.cleanup = cleanup;
    }
    if (ledger.add(cleanup, bytes)) {
      MemoryLimits.enforce(owner, bytes);
    }
    return owner;
  }

  private boolean joinBatch() {
    if (Batch.suits(bytes) && ledger.home.isOfCurrentThread()) {
      batch = ledger.home.batchFor(ledger, origin, deleter, bytes);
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
      left.remove(placeInBatch, ledger.home.isOfCurrentThread());
      batch = null;
      Reference.reachabilityFence(left);
    }
  }

  /** Returns a record with nothing to free, to hang roots and keeps on. */
  public static Owner unowned() {
    return new Owner(Holding.FOREIGN, 0, 0, null, 0, null);
  }

  /** Returns a record that is live while {@code root} (which may be null) and the guard are. */
  public static Owner guarded(Owner root, Guard guard) {
    Owner owner = unowned();
    owner.links = new Links(guard);
    STATE.lazySet(owner, BORROWS);
    owner.mayBeDead = true;
    owner.borrowFrom(root);
    return owner;
  }

  public Holding holding() {
    return holding;
  }

  public long handle() {
    return handle;
  }

  public long deleter() {
    return deleter;
  }

  /** Returns the size that this object adds to {@code Pointer.totalBytes()}. */
  public long bytes() {
    return bytes;
  }

  public Object tag() {
    return tag;
  }

  public void tag(Object tag) {
    this.tag = tag;
  }

  /** Changes how the object is held and freed. Must not race with a close. */
  public synchronized void rehold(Holding holding, long deleter, long handle) {
    if (batch != null) {
      cleanup();
    }
    this.holding = holding;
    this.deleter = deleter;
    this.handle = handle;
    if (cleanup != null) {
      cleanup.redirect(deleter, handle);
    }
  }

  /** Whether the object, and everything that it borrows from, can still be used. */
  public boolean isLive() {
    return !mayBeDead || whyDead() == null;
  }

  /** Whether this record itself was closed or moved, whatever became of its roots. */
  public boolean hasEnded() {
    return (state & (CLOSED | MOVED)) != 0;
  }

  public boolean isClosed() {
    return (state & CLOSED) != 0;
  }

  /** Returns null while live; otherwise what happened, as a phrase to follow a name. */
  public String whyDead() {
    int now = state;
    if ((now & MOVED) != 0) {
      return "was moved into C++";
    }
    if ((now & CLOSED) != 0) {
      return "was closed, by close(), deallocate() or the end of its PointerScope";
    }
    return (now & BORROWS) == 0 ? null : links.whyDead();
  }

  public int referenceCount() {
    return hasEnded() ? -1 : references;
  }

  public void retain() {
    REFERENCES.incrementAndGet(this);
  }

  /** Drops a reference and closes on the last. Returns whether this call freed the object. */
  public boolean release() {
    for (int count = references; count > 1; count = references) {
      if (REFERENCES.compareAndSet(this, count, count - 1)) {
        return false;
      }
    }
    return close();
  }

  /** Frees the object whatever its count. Returns whether this call did so. */
  public boolean close() {
    if (thread != null && thread != Thread.currentThread() && !hasEnded()) {
      throw new IllegalStateException(
          "This object is bound to " + thread + ", which made it. Close it on that thread.");
    }
    while (true) {
      int now = state;
      if ((now & (CLOSED | MOVED | CLOSING)) != 0) {
        return false;
      }
      mayBeDead = true;
      int mark = now >= PIN ? CLOSE_WHEN_UNPINNED : action == null ? CLOSED : CLOSING;
      if (STATE.compareAndSet(this, now, now | mark)) {
        if (mark == CLOSE_WHEN_UNPINNED) {
          return false;
        }
        free();
        return true;
      }
    }
  }

  private void free() {
    try {
      if (cleanup != null) {
        cleanup.closeNow();
      } else if (ledger != null) {
        leaveBatch();
        ledger.subtract(1, bytes);
        Cleanup.destroy(deleter, handle, action);
      }
    } finally {
      if (action != null) {
        setFlag(CLOSED);
      }
      if (thread != null && thread.isVirtual() && thread == Thread.currentThread()) {
        Carrier.release();
      }
      // Only now: the destructor may have used what the object kept.
      if (links != null) {
        links.dropKept();
      }
      Reference.reachabilityFence(this);
    }
  }

  /** Gives the object to C++. It is never freed, but this record still keeps what it kept. */
  public void markMoved() {
    if ((setFlag(MOVED) & (CLOSED | MOVED | CLOSING)) != 0) {
      return;
    }
    if (cleanup != null) {
      cleanup.disarm();
    } else if (ledger != null) {
      leaveBatch();
      ledger.subtract(1, bytes);
    }
    Reference.reachabilityFence(this);
  }

  /** Has what borrows from this moved object freed before {@code heir}, which now owns it. */
  public void passBorrowersTo(Owner heir) {
    if (cleanup != null && (state & MOVED) != 0) {
      cleanup.passBorrowersTo(heir);
    }
  }

  /** Hands a record that has outlived its scope to the collector. */
  public void watch() {
    if (cleanup == null && batch == null && !hasEnded()) {
      cleanup();
    }
  }

  /** Takes the object from the collector and the totals. An explicit close still frees it. */
  public void unwatch() {
    Cleanup watched = cleanup();
    if (watched != null) {
      watched.abandon();
    }
    Reference.reachabilityFence(this);
  }

  /** Returns the cleanup, made on demand; null if there is nothing to free. */
  synchronized Cleanup cleanup() {
    if (cleanup == null && ledger != null && !hasEnded()) {
      cleanup = new Cleanup(this, ledger, deleter, handle, action);
      leaveBatch();
      ledger.link(cleanup);
    }
    return cleanup;
  }

  /** Keeps {@code object} reachable, and unfreed by the collector, until this record is freed. */
  public void keep(Object object) {
    if (object != null && object != this && (state & CLOSED) == 0) {
      links().keep(cleanup(), object);
      Reference.reachabilityFence(this);
    }
  }

  /** Like {@link #keep(Object)}, but lets go of what {@code slot} held. Null empties the slot. */
  public void keep(long slot, Object object) {
    if ((state & CLOSED) == 0) {
      links().keep(cleanup(), slot, object);
      Reference.reachabilityFence(this);
    }
  }

  /** Returns what {@code slot} holds, or null. */
  public Object kept(long slot) {
    Links known = linksOrNull();
    return known == null ? null : known.kept(slot);
  }

  /**
   * Keeps {@code root}, and makes this record dead once that is. Closing the root frees this object
   * first, as its destructor may use the root.
   */
  public void borrowFrom(Owner root) {
    if (root == null || hasEnded() || root.dependsOn(this)) {
      keep(root);
      return;
    }
    links().borrow(this, root);
    setFlag(BORROWS);
  }

  /** Returns all that {@link #keep} was given and still holds. */
  public List<Object> everythingKept() {
    Links known = linksOrNull();
    return known == null ? List.of() : known.everythingKept();
  }

  /** Whether this record keeps or borrows from anything. */
  public boolean hasTies() {
    return !roots().isEmpty() || !everythingKept().isEmpty();
  }

  /** Whether this record has no object of its own, as one from {@link #unowned} has not. */
  public boolean ownsNothing() {
    return ledger == null;
  }

  /** Whether this record is no more than what it keeps and borrows from. */
  public boolean isOnlyTies() {
    Links known = linksOrNull();
    return ownsNothing() && !hasEnded() && (known == null || !known.isGuarded());
  }

  /** Returns the records that this one borrows from. */
  public List<Owner> roots() {
    return (state & BORROWS) == 0 ? List.of() : links.roots();
  }

  private boolean dependsOn(Owner other) {
    if (this == other) {
      return true;
    }
    for (Owner root : roots()) {
      if (root.dependsOn(other)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Makes the object one that is never collected, and that only this thread may close. A virtual
   * thread keeps its carrier until then.
   */
  public void bindToThread() {
    thread = Thread.currentThread();
    if (thread.isVirtual()) {
      Carrier.hold();
    }
    Cleanup watched = cleanup();
    if (watched != null) {
      watched.anchor(this);
    }
  }

  /** Puts off any close until the matching {@link #unpin}. */
  public void pin() {
    STATE.addAndGet(this, PIN);
  }

  public void unpin() {
    int now;
    do {
      now = state;
      if (now < PIN) {
        throw new IllegalStateException("unpin() without a matching pin()");
      }
    } while (!STATE.compareAndSet(this, now, now - PIN));
    if (now - PIN < PIN && (now & CLOSE_WHEN_UNPINNED) != 0 && isClosableHere()) {
      close();
    }
  }

  /** Unpins, and forgets a close that was put off: the object has a new owner in Java. */
  public void unpinAndReopen() {
    STATE.updateAndGet(this, now -> now & ~CLOSE_WHEN_UNPINNED);
    unpin();
  }

  /** Whether a close on this thread would take effect at once. */
  boolean isClosableHere() {
    return state < PIN && (thread == null || thread == Thread.currentThread());
  }

  private synchronized Links links() {
    if (links == null) {
      links = new Links(null);
    }
    return links;
  }

  synchronized Links linksOrNull() {
    return links;
  }

  /** Returns the state before. */
  private int setFlag(int flag) {
    mayBeDead = true;
    int now;
    do {
      now = state;
    } while (!STATE.compareAndSet(this, now, now | flag));
    return now;
  }
}
