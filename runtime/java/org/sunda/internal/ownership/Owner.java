package org.sunda.internal.ownership;

import java.lang.ref.Reference;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/**
 * The record of one owned native object. {@link Lifecycle} has its state, and {@link Allocation}
 * the way to free it. This adds its reference count, its thread, and its {@link Dependencies}.
 *
 * <p>{@code Iterator it = db.NewIterator()} makes a record for {@code it}, which borrows from that
 * of {@code db}. So the iterator keeps the database alive. {@code db.close()} frees the iterator
 * first, and from then on a use of either one throws.
 *
 * <p>The collector tracks this record rather than a wrapper, so every wrapper, view and buffer that
 * refers to it keeps the native object alive.
 */
public final class Owner extends Allocation {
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

  private static final AtomicIntegerFieldUpdater<Owner> REFERENCES =
      AtomicIntegerFieldUpdater.newUpdater(Owner.class, "references");

  private volatile int references;
  private Dependencies dependencies;
  private Thread thread;
  private Object callback;

  private Owner(
      Holding holding, long deleter, long handle, Runnable action, long bytes, Ledger ledger) {
    super(holding, deleter, handle, action, bytes, ledger);
  }

  /**
   * Records a new object, freed by {@code deleter(handle)} or else by {@code action}.
   *
   * @param kind its class's name, or some words for it
   * @param scoped whether a scope takes the first reference, and so must {@link #track} the record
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
    if (owner.register(scoped, isInert)) {
      MemoryLimits.enforce(owner, bytes);
    }
    return owner;
  }

  /** Returns a record with nothing to free, to hang roots and keeps on. */
  public static Owner unowned() {
    return new Owner(Holding.FOREIGN, 0, 0, null, 0, null);
  }

  /** Returns a record that is live while {@code root} (which may be null) and the guard are. */
  public static Owner guarded(Owner root, Guard guard) {
    Owner owner = unowned();
    owner.dependencies = new Dependencies(guard);
    owner.startBorrowing();
    owner.borrowFrom(root);
    return owner;
  }

  /** Returns the Java half of a Java subclass or function, which C++ calls; null for others. */
  public Object callback() {
    return callback;
  }

  public void callback(Object callback) {
    this.callback = callback;
  }

  /** Whether the object, and everything that it borrows from, can still be used. */
  public boolean isLive() {
    return !mayBeDead() || whyDead() == null;
  }

  /** Returns null while live; otherwise what happened, as a phrase to follow a name. */
  public String whyDead() {
    String ended = whyEnded();
    return ended == null && borrows() ? dependencies.whyDead() : ended;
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
    if (!fire(isFreedInJava() ? CLOSE_IN_JAVA : CLOSE)) {
      return false;
    }
    free();
    return true;
  }

  private void free() {
    try {
      destroy();
    } finally {
      if (isFreedInJava()) {
        fire(FINISH_CLOSE);
      }
      if (thread != null && thread.isVirtual() && thread == Thread.currentThread()) {
        VirtualThreads.unpin();
      }
      // Only now: the destructor may have used what the object kept.
      if (dependencies != null) {
        dependencies.dropKept();
      }
      Reference.reachabilityFence(this);
    }
  }

  /** Gives the object to C++. It is never freed, but this record still keeps what it kept. */
  public void markMoved() {
    if (fire(MOVE)) {
      giveUp();
      Reference.reachabilityFence(this);
    }
  }

  /** Keeps {@code object} reachable, and unfreed by the collector, until this record is freed. */
  public void keep(Object object) {
    if (object != null && object != this && !isClosed()) {
      dependencies().keep(cleanup(), object);
      Reference.reachabilityFence(this);
    }
  }

  /** Like {@link #keep(Object)}, but lets go of what {@code slot} held. Null empties the slot. */
  public void keep(long slot, Object object) {
    if (!isClosed()) {
      dependencies().keep(cleanup(), slot, object);
      Reference.reachabilityFence(this);
    }
  }

  /** Returns what {@code slot} holds, or null. */
  public Object kept(long slot) {
    Dependencies known = dependenciesOrNull();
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
    dependencies().borrow(this, root);
    markBorrowing();
  }

  /** Returns all that {@link #keep} was given and still holds. */
  public List<Object> everythingKept() {
    Dependencies known = dependenciesOrNull();
    return known == null ? List.of() : known.everythingKept();
  }

  /** Whether this record keeps or borrows from anything. */
  public boolean hasDependencies() {
    return !roots().isEmpty() || !everythingKept().isEmpty();
  }

  /** Whether this record is no more than what it keeps and borrows from. */
  public boolean isOnlyDependencies() {
    Dependencies known = dependenciesOrNull();
    return ownsNothing() && !hasEnded() && (known == null || !known.isGuarded());
  }

  /** Returns the records that this one borrows from. */
  public List<Owner> roots() {
    return borrows() ? dependencies.roots() : List.of();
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
   * thread keeps its carrier thread until then.
   */
  public void bindToThread() {
    thread = Thread.currentThread();
    if (thread.isVirtual()) {
      VirtualThreads.pin();
    }
    Cleanup tracked = cleanup();
    if (tracked != null) {
      tracked.anchor(this);
    }
  }

  /** Undoes a {@link #pin}. The last one makes a close that was put off. */
  public void unpin() {
    if (dropPin() && isClosableHere()) {
      close();
    }
  }

  /** Unpins, and forgets a close that was put off: the object has a new owner in Java. */
  public void unpinAndReopen() {
    fire(CANCEL_CLOSE);
    unpin();
  }

  /** Whether a close on this thread would take effect at once. */
  boolean isClosableHere() {
    return !isPinned() && (thread == null || thread == Thread.currentThread());
  }

  private synchronized Dependencies dependencies() {
    if (dependencies == null) {
      dependencies = new Dependencies(null);
    }
    return dependencies;
  }

  synchronized Dependencies dependenciesOrNull() {
    return dependencies;
  }
}
