package org.sunda.internal.ownership;

import java.lang.ref.PhantomReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.sunda.internal.platform.Lists;

/**
 * What is left of an {@link Owner} once it is unreachable: how to free it, and in what order.
 *
 * <p>Say that a logger keeps its sink, and both become unreachable together. The JVM reports them
 * in any order, but the logger's destructor may flush to the sink. So the logger's cleanup
 * {@linkplain #precede(List) precedes} the sink's, which waits until it has no dependants.
 */
final class Cleanup extends PhantomReference<Owner> {
  private static final AtomicIntegerFieldUpdater<Cleanup> DEPENDANTS =
      AtomicIntegerFieldUpdater.newUpdater(Cleanup.class, "dependants");

  // The ledger's lock guards these five.
  Cleanup previous;
  Cleanup next;
  boolean linked;
  boolean counted = true;
  boolean claimed;

  // Whether it is one of the OwedFrees.
  boolean isOwed;

  final long bytes;
  final String origin;
  private final Ledger ledger;
  private final Runnable action;
  private final boolean isQuiet;
  private long deleter;
  private long handle;
  // How many unfreed objects must be freed before this one.
  private volatile int dependants;
  private volatile Order order;
  // Set once another object keeps this one.
  private volatile WeakReference<Owner> owner;

  /** The part that only objects with links need. Guarded by its own monitor. */
  private static final class Order {
    final List<Cleanup> later = new ArrayList<>(2);
    Map<Long, List<Cleanup>> laterBySlot;
    List<Order> lenders;
    // Each borrower's owner, weakly, to ask whether it is pinned or bound to a thread.
    Map<Cleanup, WeakReference<Owner>> borrowers;
    boolean mayCloseCycle;
    volatile boolean isFreed;
    Owner anchor;
  }

  Cleanup(Owner owner, Ledger ledger, long deleter, long handle, Runnable action) {
    super(owner, Collector.QUEUE);
    this.ledger = ledger;
    this.deleter = deleter;
    this.handle = handle;
    this.action = action;
    this.bytes = owner.bytes();
    this.origin = owner.origin();
    this.isQuiet = owner.isQuiet();
  }

  /** Runs {@code action} on the collector's thread, once {@code token} is unreachable. */
  static Cleanup afterCollection(Owner token, Runnable action) {
    Ledger ledger = Ledger.ofCurrentThread();
    Cleanup cleanup = new Cleanup(token, ledger, 0, 0, action);
    cleanup.counted = false;
    ledger.link(cleanup);
    return cleanup;
  }

  /** Runs {@code action} on the collector's thread, soon. */
  static void onCollector(Runnable action) {
    afterCollection(Owner.unowned(), action).enqueue();
  }

  /** Lets those that keep this object find its record, for as long as that is reachable. */
  Cleanup keptAs(Owner record) {
    if (owner == null) {
      owner = new WeakReference<>(record);
    }
    return this;
  }

  /** If not, whoever claims it later sees all that this thread has written. */
  boolean isClaimed() {
    return ledger.isClaimed(this);
  }

  boolean isQuiet() {
    return isQuiet;
  }

  /** Whether an object that keeps others has been freed. */
  boolean isFreed() {
    return order != null && order.isFreed;
  }

  /** Returns what this frees if it is a batch's, and else null. */
  Batch.Members members() {
    return action instanceof Batch.Members members ? members : null;
  }

  void redirect(long deleter, long handle) {
    this.deleter = deleter;
    this.handle = handle;
  }

  /** Frees the object on request, after whatever borrows from it. */
  void closeNow() {
    if (order == null) {
      destroyOnce();
      return;
    }
    try {
      closeBorrowers();
    } finally {
      freeNow();
    }
  }

  List<Map.Entry<Cleanup, WeakReference<Owner>>> borrowers() {
    if (order == null) {
      return List.of();
    }
    synchronized (order) {
      return order.borrowers == null ? List.of() : new ArrayList<>(order.borrowers.entrySet());
    }
  }

  /** Makes what borrows from this object borrow from {@code heir} too. */
  void passBorrowersTo(Owner heir) {
    for (Map.Entry<Cleanup, WeakReference<Owner>> borrower : borrowers()) {
      Owner owner = borrower.getValue().get();
      if (owner == null) {
        borrower.getKey().closeNow();
      } else if (!heir.everythingKept().contains(owner)) {
        owner.borrowFrom(heir);
      }
    }
  }

  void closeBorrowers() {
    for (Map.Entry<Cleanup, WeakReference<Owner>> borrower : Lists.reversed(borrowers())) {
      Owner owner = borrower.getValue().get();
      if (owner == null) {
        borrower.getKey().closeNow();
      } else if (owner.isClosableHere() && !owner.isLeftToClose()) {
        owner.freeBeforeRoot();
      }
    }
  }

  /** Frees an unreachable object, at a time when its destructor races with no call. */
  void free() {
    Turns turn = isQuiet ? null : Turns.take();
    try {
      if (order == null && owner == null) {
        destroyOnce();
      } else {
        TiedFrees.free(this);
      }
    } finally {
      if (turn != null) {
        turn.finish();
      }
    }
  }

  /** Frees the object unless that is already done, and stops holding others back. */
  void freeNow() {
    if (order == null) {
      destroyOnce();
      return;
    }
    try {
      // A root that is being closed waits here for a borrower that another thread is freeing.
      synchronized (this) {
        destroyOnce();
      }
    } finally {
      dropLinks();
    }
  }

  private void destroyOnce() {
    boolean isMine = ledger.claim(this, true);
    if (isOwed) {
      OwedFrees.remove(this);
    }
    if (isMine) {
      Destructors.run(deleter, handle, action);
    }
  }

  /** Makes this free nothing. It stays tracked if it orders others. */
  void disarm() {
    ledger.claim(this, order == null);
    if (order != null) {
      anchor(null);
    }
  }

  /** Leaves the object to an explicit close. */
  void abandon() {
    ledger.forget(this);
  }

  /** Keeps {@code owner} reachable until it is closed. */
  void anchor(Owner owner) {
    Order mine = order();
    synchronized (mine) {
      mine.anchor = owner;
    }
  }

  /** Makes the collector free this object before the given ones. */
  void precede(List<Cleanup> others) {
    if (others.isEmpty()) {
      return;
    }
    Order mine = order();
    synchronized (mine) {
      mine.later.addAll(others);
      holdBack(others);
    }
  }

  /** Like {@link #precede(List)}, in place of the last call for this slot. */
  void precede(long slot, List<Cleanup> others) {
    Order mine = order();
    synchronized (mine) {
      if (mine.laterBySlot == null) {
        mine.laterBySlot = new HashMap<>();
      }
      holdBack(others);
      List<Cleanup> before =
          others.isEmpty() ? mine.laterBySlot.remove(slot) : mine.laterBySlot.put(slot, others);
      if (before != null) {
        letGo(before);
      }
    }
  }

  private void holdBack(List<Cleanup> others) {
    for (Cleanup other : others) {
      if (other != this) {
        order.mayCloseCycle |= dependants > 0 && other.order != null;
        DEPENDANTS.incrementAndGet(other);
      }
    }
  }

  private void letGo(List<Cleanup> others) {
    for (Cleanup other : others) {
      if (other != this) {
        DEPENDANTS.decrementAndGet(other);
      }
    }
  }

  /** Makes an explicit close of {@code lender} free this object, which {@code owner} records. */
  void borrowFrom(Cleanup lender, Owner owner) {
    Order theirs = lender.order();
    Order mine = order();
    synchronized (mine) {
      if (mine.lenders == null) {
        mine.lenders = new ArrayList<>(1);
      }
      mine.lenders.add(theirs);
    }
    synchronized (theirs) {
      if (theirs.borrowers == null) {
        theirs.borrowers = new LinkedHashMap<>();
      }
      theirs.borrowers.put(this, new WeakReference<>(owner));
    }
  }

  private void dropLinks() {
    List<Order> lenders;
    // An explicit free goes through the record's own stores, which know of these too.
    Set<Owner> kept = refersTo(null) ? reachableSuccessors() : Set.of();
    synchronized (order) {
      order.isFreed = true;
      letGo(successors());
      order.later.clear();
      order.laterBySlot = null;
      order.anchor = null;
      lenders = order.lenders == null ? List.of() : order.lenders;
      order.lenders = null;
    }
    for (Order lender : lenders) {
      synchronized (lender) {
        lender.borrowers.remove(this);
      }
    }
    Owner.attendAll(kept);
  }

  boolean borrowsFrom(Cleanup lender) {
    if (order == null || lender == null) {
      return false;
    }
    synchronized (order) {
      return order.lenders != null && order.lenders.contains(lender.order);
    }
  }

  /** Returns the records that wait for this one, and that the program can still use. */
  Set<Owner> reachableSuccessors() {
    Set<Owner> records = new HashSet<>();
    for (Cleanup successor : successors()) {
      Owner record = successor.owner == null ? null : successor.owner.get();
      if (record != null) {
        records.add(record);
      }
    }
    return records;
  }

  /** Returns the objects that wait for this one, once for each link. */
  List<Cleanup> successors() {
    if (order == null) {
      return List.of();
    }
    synchronized (order) {
      List<Cleanup> all = new ArrayList<>(order.later);
      if (order.laterBySlot != null) {
        for (List<Cleanup> slot : order.laterBySlot.values()) {
          all.addAll(slot);
        }
      }
      all.removeAll(List.of(this));
      return all;
    }
  }

  int dependants() {
    return dependants;
  }

  /** Whether this object was already kept when it came to keep another. */
  boolean mayCloseCycle() {
    return order != null && order.mayCloseCycle;
  }

  private Order order() {
    if (order == null) {
      synchronized (this) {
        if (order == null) {
          order = new Order();
        }
      }
    }
    return order;
  }
}
