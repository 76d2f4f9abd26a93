package org.sunda.internal.upcall;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sunda.internal.backend.Backend;
import org.sunda.internal.bridge.Bridge;
import org.sunda.internal.bridge.Deferred;
import org.sunda.internal.memory.Native;
import org.sunda.internal.ownership.Collector;

/**
 * The C function pointers of one signature. A stub is never freed, so a stale call cannot crash; it
 * serves another Java object once its own has been collected.
 */
final class Stubs {
  private static final int FIRST_COLLECTION = 2048;

  private final class Stub implements Backend.Handler {
    volatile Target target;
    long address;
    boolean isGuarded;

    @Override
    public long handle(long[] arguments, byte[] struct) {
      try {
        if (!isGuarded) {
          Bridge.requireStack();
        }
        return dispatcher.invoke(target.get(), 0, new Frame(arguments, struct));
      } catch (Throwable thrown) {
        Deferred.add(thrown);
        return 0;
      }
    }
  }

  /** Compares by the identity of its referent. */
  private static final class Target extends WeakReference<Object> {
    private final int hash;

    Target(Object target, ReferenceQueue<Object> queue) {
      super(target, queue);
      hash = System.identityHashCode(target);
    }

    @Override
    public boolean equals(Object other) {
      return other == this
          || (other instanceof Target target && !refersTo(null) && refersTo(target.get()));
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }

  private final Dispatcher dispatcher;
  private final String signature;
  private final Map<Target, Stub> inUse = new HashMap<>();
  private final ArrayDeque<Stub> idle = new ArrayDeque<>();
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
  private int nextCollection = FIRST_COLLECTION;

  /** {@code signature} is as the back end takes it. */
  Stubs(Dispatcher dispatcher, String signature) {
    this.dispatcher = dispatcher;
    this.signature = signature;
  }

  /** Returns the function pointer that calls {@code target} for as long as that is reachable. */
  synchronized long addressFor(Object target) {
    Stub stub = inUse.get(new Target(target, null));
    if (stub == null) {
      for (Object gone = collected.poll(); gone != null; gone = collected.poll()) {
        retire((Target) gone);
      }
      if (idle.isEmpty() && inUse.size() >= nextCollection) {
        collect();
      }
      stub = idle.isEmpty() ? newStub() : idle.removeFirst();
      stub.target = new Target(target, collected);
      inUse.put(stub.target, stub);
    }
    return stub.address;
  }

  private void retire(Target gone) {
    Stub stub = inUse.remove(gone);
    if (stub != null) {
      idle.addLast(stub);
    }
  }

  /** Stubs fill the code cache, which the garbage collector would not otherwise run for. */
  private void collect() {
    Collector.requestCollection();
    for (Target target : List.copyOf(inUse.keySet())) {
      if (target.refersTo(null)) {
        retire(target);
      }
    }
    nextCollection = Math.max(FIRST_COLLECTION, 2 * inUse.size());
  }

  private Stub newStub() {
    Stub stub = new Stub();
    Backend.Stub bare = Native.BACKEND.newStub(signature, stub);
    stub.address = Bridge.guard(bare);
    stub.isGuarded = stub.address != bare.address();
    return stub;
  }
}
