package org.sunda.internal.call;

import java.lang.ref.WeakReference;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.sunda.internal.Collector;
import org.sunda.internal.Owner;
import org.sunda.internal.Owner.Holding;

/**
 * Keeps a Java subclass alive while C++ has shares that it took for itself, by {@code
 * shared_from_this} or {@code weak_ptr::lock}. Nothing tells Java of those. So the object is held
 * from each use until two collections later, and after that whenever its count says so.
 */
public final class SharedSubclasses {
  private static final Set<Root> ROOTS = ConcurrentHashMap.newKeySet();
  private static final Sweeper SWEEPER = new Sweeper(SharedSubclasses::sweep);

  /** It is a guard only in order to hear of each call that checks its object. */
  private static final class Root extends WeakReference<Owner> implements Owner.Guard {
    private final long watch;
    private Owner held;
    private volatile boolean wasUsed = true;
    private boolean isNew = true;

    Root(Owner record) {
      super(record);
      watch = SharedTies.watch(record.handle());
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
      long shares = SharedTies.count(watch);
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
  public static void watch(Owner record) {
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
        HeldPointers.free(root.watch);
      }
    }
  }
}
