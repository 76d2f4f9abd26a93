package org.sunda.internal.call;

import java.lang.ref.WeakReference;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.sunda.internal.ownership.Collector;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.ownership.Owner.Holding;

/**
 * Keeps a Java subclass alive while C++ has shares that it took for itself, by {@code
 * shared_from_this} or {@code weak_ptr::lock}. Nothing tells Java of those. So the object is held
 * from each use until two collections later, and after that whenever its count says so.
 *
 * <p>Say that {@code task.start()} stores {@code shared_from_this()}, and Java then drops the task.
 * The call was a use, so the task survives the next collection. The sweep after it finds two
 * shares, and goes on holding it until only Java's is left.
 */
final class SharedSubclasses {
  private static final Set<Root> ROOTS = ConcurrentHashMap.newKeySet();
  private static final Sweeper SWEEPER = new Sweeper(SharedSubclasses::sweep);

  /**
   * Holds one such object. Every call asks its arguments' guards whether they are valid, so as a
   * guard that always is, this learns of each use.
   */
  private static final class Root extends WeakReference<Owner> implements Owner.Guard {
    private final long observer;
    private Owner held;
    private volatile boolean wasUsed = true;
    private boolean isNew = true;

    Root(Owner record) {
      super(record);
      observer = SharedKeepAlives.observe(record.handle());
      held = record;
    }

    @Override
    public String whyInvalid() {
      if (!wasUsed) {
        synchronized (this) {
          wasUsed = true;
          held = get();
        }
      }
      return null;
    }

    /** Returns whether any share is left. */
    synchronized boolean review() {
      Owner record = get();
      long shares = SharedKeepAlives.count(observer);
      boolean hasOthers = record != null && shares > (record.hasEnded() ? 0 : 1);
      if (held != null && !hasOthers && (isNew || !wasUsed)) {
        Collector.expectMore();
      }
      held = shares > 0 && (hasOthers || wasUsed) ? record : null;
      wasUsed = false;
      isNew = false;
      return shares > 0;
    }
  }

  private SharedSubclasses() {}

  /** Call this once, when the subclass that {@code record} is for may have become shared. */
  static void track(Owner record) {
    if (record.holding() == Holding.SHARED) {
      Root root = new Root(record);
      record.borrowFrom(Owner.guarded(null, root));
      ROOTS.add(root);
      SWEEPER.runAfterNextCollection();
    }
  }

  private static void sweep() {
    if (!ROOTS.isEmpty()) {
      SWEEPER.runAfterNextCollection();
    }
    for (Root root : ROOTS) {
      if (!root.review()) {
        ROOTS.remove(root);
        HeldPointers.free(root.observer);
      }
    }
  }
}
