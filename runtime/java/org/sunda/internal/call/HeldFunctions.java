package org.sunda.internal.call;

import java.lang.ref.WeakReference;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.sunda.internal.bridge.JavaRefs;
import org.sunda.internal.memory.Native;
import org.sunda.internal.ownership.Collector;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.protocol.NativeRuntime;
import org.sunda.internal.protocol.RuntimeFunctionsStruct;

/**
 * Lets the collector free an object whose own std::function refers back to it.
 *
 * <p>After {@code request.onDone(() -> request.status())}, C++ holds the lambda, the lambda holds
 * the request, and only freeing the request would have C++ let go. But if the function had gone to
 * a thread pool, the lambda would be needed. So after a collection, the function is looked for in
 * each object that its lambda has captured. If one has the only copy, that object's record holds
 * the lambda in place of C++, and the two can be collected together.
 *
 * <p>A call on the holder may copy the function, or move it out. So each use makes the reference
 * strong again, until the holder has gone unused from one collection to the next.
 */
public final class HeldFunctions {
  private static final Map<FunctionRef, Stored> STORED = new ConcurrentHashMap<>();
  // Only the sweep uses this.
  private static final Map<Owner, WeakReference<Holder>> HOLDERS = new WeakHashMap<>();
  private static final Sweeper SWEEPER = new Sweeper(HeldFunctions::sweep);

  /** A function that C++ still had when its call returned. */
  private static final class Stored {
    final long copies;
    volatile WeakReference<Holder> holder;
    long sweeps;

    Stored(long copies) {
      this.copies = copies;
    }

    Holder holder() {
      WeakReference<Holder> known = holder;
      return known == null ? null : known.get();
    }
  }

  /**
   * Holds the lambdas of one object, whose record holds this. Every call asks its arguments' guards
   * whether they are valid, so as a guard that always is, this learns of each use.
   */
  private static final class Holder extends WeakReference<Owner> implements Owner.Guard {
    private final Map<FunctionRef, JavaRefs.Strong> functions = new IdentityHashMap<>(2);
    private volatile boolean wasUsed = true;
    private long lastSweep;
    private boolean isIdle;

    Holder(Owner record) {
      super(record);
    }

    @Override
    public String whyInvalid() {
      if (!wasUsed) {
        noteUse();
      }
      return null;
    }

    private synchronized void noteUse() {
      wasUsed = true;
      functions.keySet().forEach(FunctionRef::strengthen);
    }

    synchronized void remove(FunctionRef function) {
      functions.remove(function);
    }

    /** Returns whether the object still has the only copy. */
    synchronized boolean review(FunctionRef function, Stored stored, long sweep) {
      if (lastSweep != sweep) {
        lastSweep = sweep;
        isIdle = !wasUsed;
        wasUsed = false;
      }
      Owner record = get();
      JavaRefs.Strong held = function.held();
      boolean isNew = !functions.containsKey(function);
      boolean isGone = record == null || held == null || function.isReleased();
      // A new one has just been found in the object.
      if (isGone || !(isNew || holds(record, stored))) {
        function.strengthen();
        functions.remove(function);
        return false;
      }
      functions.put(function, held);
      boolean isLetGo = !isNew && isIdle && !wasUsed && function.weaken();
      if (isNew || isLetGo) {
        Collector.expectMore();
      }
      return true;
    }
  }

  private static long sweeps;

  private HeldFunctions() {}

  /** Call this after the call that the function was made for. */
  public static void track(FunctionRef function, long copies) {
    if (!function.isReleased()) {
      STORED.put(function, new Stored(copies));
      SWEEPER.runAfterNextCollection();
      if (function.isReleased()) {
        forget(function);
      }
    }
  }

  static void forget(FunctionRef function) {
    Stored stored = STORED.isEmpty() ? null : STORED.remove(function);
    Holder holder = stored == null ? null : stored.holder();
    if (holder != null) {
      holder.remove(function);
    }
  }

  private static synchronized void sweep() {
    if (!STORED.isEmpty()) {
      SWEEPER.runAfterNextCollection();
    }
    sweeps++;
    STORED.forEach(HeldFunctions::review);
  }

  private static void review(FunctionRef function, Stored stored) {
    // Most functions have no such holder, so they are searched ever more seldom.
    if (stored.holder == null && Long.bitCount(++stored.sweeps) == 1) {
      stored.holder = findHolder(function, stored);
    }
    Holder holder = stored.holder();
    if (holder != null && !holder.review(function, stored, sweeps)) {
      stored.holder = null;
    }
  }

  private static WeakReference<Holder> findHolder(FunctionRef function, Stored stored) {
    Object lambda = function.target();
    if (lambda == null) {
      return null;
    }
    for (Owner captured : Captures.of(lambda)) {
      Owner record = captured;
      while (record.ownsNothing() && !record.roots().isEmpty()) {
        record = record.roots().get(0);
      }
      if (holds(record, stored)) {
        return HOLDERS.computeIfAbsent(record, HeldFunctions::newHolder);
      }
    }
    return null;
  }

  private static WeakReference<Holder> newHolder(Owner record) {
    Holder holder = new Holder(record);
    record.borrowFrom(Owner.guarded(null, holder));
    return new WeakReference<>(holder);
  }

  /** Whether the object has the function's only copy, and is freed once its record is dropped. */
  private static boolean holds(Owner record, Stored stored) {
    long holdsOnlyCopy = RuntimeFunctionsStruct.holdsOnlyCopy(NativeRuntime.functions());
    return record.holding() == Owner.Holding.ALONE
        && record.deleter() != 0
        && !record.hasEnded()
        && !record.isUntracked()
        && Native.call(holdsOnlyCopy, stored.copies, record.handle(), record.bytes()) != 0;
  }
}
