package org.sunda.internal.ownership;

import java.lang.invoke.VarHandle;
import java.lang.ref.Reference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.sunda.internal.memory.Threads;

/**
 * The record of one owned native object. {@link Lifecycle} has its state, {@link Occupancy} the
 * calls inside it, {@link Allocation} the way to free it, and {@link Links} its ties to others.
 * This adds its reference count and its thread, and decides when a close frees the object.
 *
 * <p>The collector tracks this record rather than a wrapper, so every wrapper, view and buffer that
 * refers to it keeps the native object alive.
 */
public final class Owner extends Links {
  /** How C++ holds the object, which decides whether it can be moved or shared. */
  public enum Holding {
    ALONE,
    /** Alone, with no destructor. Its record says {@link #ALONE}. */
    INERT,
    /** Alone, and its destructor runs none of the library's code. Its record says the same. */
    QUIET,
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

    /** For a guard that can fail outside any call on its root. A buffer asks it only then. */
    default void callOnChange(Runnable check) {}
  }

  /** The guard of a callback's argument, of which Java knows no owner. */
  public interface Loan extends Guard {}

  private static final AtomicIntegerFieldUpdater<Owner> REFERENCES =
      AtomicIntegerFieldUpdater.newUpdater(Owner.class, "references");

  private volatile int references;
  private Thread thread;
  private Object callback;
  private boolean isIndirect;
  private boolean isLeftToClose;
  private boolean isInferred;
  private boolean isOrphan;
  private boolean isKnownToCpp;
  // Whether only keepers know of it, so that it can be freed as soon as they drop it.
  boolean isDisposable;

  private Owner(
      Holding holding, long deleter, long handle, Runnable action, long bytes, Ledger ledger) {
    super(holding, deleter, handle, action, bytes, ledger);
  }

  /**
   * Records a new object, freed by {@code deleter(handle)} or else by {@code action}.
   *
   * @param kind the class of the object at {@code handle}, or some words for it
   * @param scoped whether a scope takes the first reference, and so must {@link #track} the record
   *     if it survives
   * @throws OutOfMemoryError if a memory limit is passed, after freeing the object
   */
  public static Owner create(
      Object kind,
      Holding holding,
      long deleter,
      long handle,
      Runnable action,
      long bytes,
      boolean scoped) {
    Ledger ledger = Ledger.ofCurrentThread();
    Owner owner = new Owner(holding, deleter, handle, action, bytes, ledger);
    owner.type = kind instanceof Class<?> type ? type : null;
    if (owner.type == null || Census.IS_TRACKING) {
      owner.label = Census.origin(owner.type != null ? owner.type.getName() : (String) kind);
    }
    if (scoped) {
      REFERENCES.lazySet(owner, 1);
    }
    if (owner.register(scoped, holding == Holding.INERT)) {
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
    return region(root, guard, 0, 0);
  }

  /** The same, for a record whose handle and size are those of some memory of the root's. */
  public static Owner region(Owner root, Guard guard, long start, long bytes) {
    Owner owner = new Owner(Holding.FOREIGN, 0, start, null, bytes, null);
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
    String ended = owesFree() ? WAS_CLOSED : whyEnded();
    if (ended != null && isOrphan) {
      return "depends on an object that " + ended;
    }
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

  /**
   * Ends the object whatever its count, and returns whether this call did so. It is freed now, or
   * else once no call is inside it and no keeper has its address.
   */
  public boolean close() {
    if (thread != null && thread != Thread.currentThread() && !hasEnded()) {
      throw new IllegalStateException(
          "This object is bound to " + thread + ", which made it. Close it on that thread.");
    }
    if (isLeftToClose && !hasEnded() && !isLive()) {
      // What it came from has gone, and may have taken it along.
      disown();
    }
    if (!fire(isFreedInJava() ? CLOSE_IN_JAVA : CLOSE)) {
      return false;
    }
    if (isOccupied() || dependencies != null) {
      closeSlowly();
    } else {
      free();
    }
    return true;
  }

  private void closeSlowly() {
    // A cleanup keeps the governor ticking. It is too late to make one once the free is owed.
    boolean mayWaitLong = isOccupied() && !isQuiet() && cleanup() != null;
    oweFree();
    ArrayDeque<Owner> released = new ArrayDeque<>();
    try {
      if (freeIfDue(released)) {
        return;
      }
      if (holdersOrNull() != null) {
        OwedFrees.add(cleanup(), holdersOrNull().nameOne());
      }
      if (mayWaitLong && BlockedCalls.mustBeWoken(this)) {
        freeUnderCalls(released);
      }
    } finally {
      attendAll(released);
    }
  }

  /** Returns whether this call freed the object. */
  private boolean freeIfDue(Collection<Owner> released) {
    if (!owesFree() || isOccupied() || isExcluded()) {
      return false;
    }
    // A guard must end where the program says, whoever has its address.
    boolean waits = thread == null ? Holders.holdBack(this) : thread != Thread.currentThread();
    if (waits || !takeFreeFromLookers()) {
      return false;
    }
    try {
      free();
    } finally {
      dropLinks(released);
    }
    return true;
  }

  private void freeUnderCalls(Collection<Owner> released) {
    if (!Holders.holdBack(this) && takeOwedFree()) {
      try {
        free();
      } finally {
        dropLinks(released);
      }
    }
  }

  /** Whoever is looking into the object, or freeing one that is tied to it, comes back after. */
  private boolean takeFreeFromLookers() {
    if (!tryExclude()) {
      return false;
    }
    boolean isTaken = takeOwedFree();
    if (isTaken) {
      markFreed();
    }
    admit();
    return isTaken;
  }

  private void free() {
    try {
      destroy();
    } finally {
      if (isFreedInJava()) {
        fire(FINISH_CLOSE);
      }
      if (thread != null && Threads.isVirtual(thread) && thread == Thread.currentThread()) {
        VirtualThreads.unpin();
      }
      Reference.reachabilityFence(this);
    }
  }

  /** Frees a borrower whose root has ended, so that no call can be inside it. */
  void freeBeforeRoot() {
    markFreed();
    VarHandle.fullFence();
    waitUntilAdmitted();
    try {
      destroy();
    } finally {
      dropStores();
    }
  }

  /** Closes an object because what it was made from is closed. */
  void closeAsOrphan() {
    isOrphan = !hasEnded();
    close();
  }

  /**
   * Marks the start of a call that is given the object. Returns what {@link #exit} needs, which is
   * an {@code Owner} only if this one is live and needs no other check.
   */
  public Object enter() {
    return tryMarkPlainly() ? this : Visit.to(this);
  }

  /** Ends a call's mark, and does what waited for that. It ignores anything but a mark. */
  public static void exit(Object mark) {
    if (mark instanceof Owner owner) {
      owner.unmarkPlainly();
    } else if (mark instanceof Visit visit) {
      visit.end();
    }
    Reference.reachabilityFence(mark);
  }

  /** Has the chores done now, or else by the last call that is inside. */
  void requestAttention() {
    addChores();
    if (!isOccupied()) {
      attend();
    }
  }

  @Override
  void attend() {
    attendAll(List.of(this));
  }

  @Override
  void noteCall() {
    try {
      storesOrNull().sight().noteCall();
    } catch (RuntimeException failure) {
      Destructors.log(failure);
    }
  }

  /** This is a loop, since one free can release a long list of closed objects, each by the last. */
  static void attendAll(Collection<Owner> records) {
    if (records.isEmpty()) {
      return;
    }
    ArrayDeque<Owner> pending = new ArrayDeque<>(records);
    for (Owner each = pending.poll(); each != null; each = pending.poll()) {
      try {
        if (each.isDisposable && each.holders().isEmpty()) {
          each.close();
        }
        each.doChores(pending);
        if (each.owesFree() && !each.isQuiet() && !each.isOccupied() && isOnThreadOfCpp()) {
          // The destructor may join this very thread.
          Cleanup.onCollector(each::attend);
        } else {
          each.freeIfDue(pending);
        }
      } catch (RuntimeException failure) {
        Destructors.log(failure);
      }
    }
  }

  /** Such a thread has a callback's entry as its outermost Java frame. */
  private static boolean isOnThreadOfCpp() {
    return StackWalker.getInstance()
        .walk(frames -> frames.reduce((inner, outer) -> outer))
        .filter(frame -> frame.getClassName().startsWith("org.sunda.internal."))
        .isPresent();
  }

  private void doChores(Collection<Owner> released) {
    if (!takeChores()) {
      return;
    }
    Stores stores = storesOrNull();
    List<Owner> waiting = new ArrayList<>();
    boolean hasMore = stores != null && !isFreed() && stores.lookFromInside(waiting);
    waiting.removeIf(each -> each == this);
    released.addAll(waiting);
    if (TiedFrees.resume(this) || hasMore) {
      addChores();
    }
  }

  /** Gives the object to C++. It is never freed, but this record still keeps what it kept. */
  public void markMoved() {
    if (fire(MOVE)) {
      giveUp();
      Reference.reachabilityFence(this);
    }
  }

  /** Ends the object before a C++ function frees it. Call {@link #letGoOfAll} after that. */
  public void markDestroyed() {
    if (fire(DESTROY)) {
      giveUp();
      closeBorrowers();
      Reference.reachabilityFence(this);
    }
  }

  /** Notes that the object of the record's class is not at the handle. */
  public void markIndirect() {
    isIndirect = true;
  }

  /** Notes that no declaration or rule says that the object is Java's. */
  public void markInferred() {
    isInferred = true;
  }

  /** Notes that C++ may have a pointer to the object from now on. Returns whether that is news. */
  public boolean markKnownToCpp() {
    if (isKnownToCpp) {
      return false;
    }
    isKnownToCpp = true;
    return true;
  }

  /** For copies of arguments that nothing but their keeper can be using. */
  public void markDisposable() {
    isDisposable = true;
  }

  /** For a converted argument whose call is over: closes it, unless a keeper still has it. */
  public void closeOnceDropped() {
    isDisposable = true;
    Holders holders = holdersOrNull();
    if (holders == null || holders.isEmpty()) {
      close();
    }
  }

  public boolean isInferred() {
    return isInferred;
  }

  /**
   * Notes that this object has taken back what it handed out, as a database does a snapshot. Its
   * close no longer waits for the keepers that still have that address.
   */
  public void noteGivenBack(long address) {
    Holders holders = holdersOrNull();
    if (holders != null) {
      holders.noteGivenBack(address);
    }
  }

  /** Makes what holds this object hold {@code heir}, which is about to own it. */
  public void passHoldersTo(Owner heir) {
    Holders holders = holdersOrNull();
    if (holders != null && !holders.isEmpty()) {
      keep(heir);
      endWith(heir);
      holders.copyTo(heir.holders());
    }
  }

  /** Takes the object from the collector and from its scope. Only a close frees it. */
  public void leaveToClose() {
    isLeftToClose = true;
    untrack();
  }

  public boolean isLeftToClose() {
    return isLeftToClose;
  }

  /** Returns the whole object, or null if this record does not know where that is. */
  public Extent extent() {
    boolean isHeldDirectly = holding() == Holding.ALONE || holding() == Holding.ARRAY;
    if (type == null || isIndirect || !isHeldDirectly) {
      return null;
    }
    Layout layout = holding() == Holding.ALONE ? Layouts.find(type) : null;
    return new Extent(handle(), handle(), handle() + bytes(), layout);
  }

  /**
   * Makes the object one that is never collected, and that only this thread may close. A virtual
   * thread keeps its carrier thread until then.
   */
  public void bindToThread() {
    thread = Thread.currentThread();
    if (Threads.isVirtual(thread)) {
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
}
