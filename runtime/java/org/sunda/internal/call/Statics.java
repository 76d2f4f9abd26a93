package org.sunda.internal.call;

import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.platform.Log;

/** Keeps what C++ has stored where no Java object stands for the place, until it is closed. */
public final class Statics {
  private static final int FIRST_SWEEP = 16;
  private static final int SUSPICIOUSLY_MANY = 8192;

  // C++ frees objects unseen, so what was only guessed to be stored in them must go some time.
  private static final int MOST_UNATTENDED = 2048;

  /** Keeps for one object of C++'s. */
  private static final class StandIn {
    final Owner record = Owner.unowned();
    volatile WeakReference<Object> wrapper;
    volatile long lastUse;

    boolean isUnattended() {
      return wrapper != null && wrapper.refersTo(null) && record.stores().hasOnlyBoundedGuesses();
    }
  }

  private final Set<Object> kept = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<Long, StandIn> keepers = new ConcurrentHashMap<>();
  private final AtomicLong uses = new AtomicLong();
  private volatile int nextPruning = 2 * MOST_UNATTENDED;
  private int nextSweep = FIRST_SWEEP;
  private volatile boolean hasWarned;

  Statics() {}

  synchronized void keep(Object object) {
    if (kept.add(object) && kept.size() >= nextSweep) {
      kept.removeIf(
          other -> other instanceof Owner owner && (owner.isClosed() || owner.isDestroyed()));
      nextSweep = Math.max(FIRST_SWEEP, 2 * kept.size());
      warnIfMany(kept.size());
    }
  }

  /** Returns the record that stands for a wrapper's C++ object, or for null the library. */
  Owner keeperFor(Object wrapper) {
    StandIn standIn = keepers.computeIfAbsent(Extents.addressOf(wrapper), unused -> new StandIn());
    if (wrapper != null && (standIn.wrapper == null || !standIn.wrapper.refersTo(wrapper))) {
      standIn.wrapper = new WeakReference<>(wrapper);
    }
    standIn.lastUse = uses.incrementAndGet();
    if (keepers.size() >= nextPruning) {
      prune();
    }
    return standIn.record;
  }

  private void prune() {
    long oldest = uses.get() - MOST_UNATTENDED;
    for (Map.Entry<Long, StandIn> each : List.copyOf(keepers.entrySet())) {
      if (each.getValue().lastUse < oldest && each.getValue().isUnattended()) {
        forget(each.getKey());
      }
    }
    nextPruning = Math.max(2 * MOST_UNATTENDED, keepers.size() + keepers.size() / 2);
  }

  /** The same by address, or null if nothing is stored there. */
  Owner presentKeeperAt(long address) {
    StandIn standIn = keepers.isEmpty() ? null : keepers.get(address);
    return standIn == null ? null : standIn.record;
  }

  /** Lets go of what an object kept, as C++ has freed it. */
  void forget(long address) {
    StandIn standIn = address == 0 || keepers.isEmpty() ? null : keepers.remove(address);
    if (standIn != null) {
      standIn.record.letGoOfAll();
    }
  }

  void warnIfMany(int count) {
    if (count < SUSPICIOUSLY_MANY || hasWarned) {
      return;
    }
    hasWarned = true;
    String caller =
        StackWalker.getInstance()
            .walk(
                frames ->
                    frames
                        .filter(frame -> !frame.getClassName().startsWith("org.sunda."))
                        .findFirst())
            .map(StackWalker.StackFrame::getMethodName)
            .orElse("a function");
    Log.warn(
        count
            + " objects and callbacks are kept in case C++ stored them, the last for "
            + caller
            + ". If it uses its argument only during the call, say so with `transient` in"
            + " sunda.toml.",
        null);
  }
}
