package org.sunda.internal.upcall;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.sunda.internal.bridge.Callee;
import org.sunda.internal.bridge.Deferred;
import org.sunda.internal.call.Library;
import org.sunda.internal.call.Wrappers;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;
import org.sunda.internal.ownership.Owner;

/** Calls the methods of one generated class or lambda interface for C++. */
public abstract class Dispatcher implements Callee {
  /** How many of the objects that a callback returned by address are kept alive for C++. */
  private static final int RESULTS_KEPT = 64;

  private static final long RESULTS_SLOT = Long.MIN_VALUE;

  /** The address of one byte for each method, which says whether a subclass overrides it. */
  record Overrides(long address, boolean isAny) {}

  private final Library library;
  // Null where Java has no such method.
  private final Overridable[] methods;
  private final Map<String, Overrides> flagsByPattern = new ConcurrentHashMap<>();
  private final Map<Class<?>, Overrides> flagsByClass =
      Collections.synchronizedMap(new WeakHashMap<>());
  private final ArrayDeque<Object> lambdaResults = new ArrayDeque<>();

  protected Dispatcher(Library library, Overridable... methods) {
    this.library = library;
    this.methods = methods.clone();
  }

  protected abstract long dispatch(Object target, int method, Frame frame);

  protected static IllegalStateException unknown(int method) {
    return new IllegalStateException("C++ called method " + method + ", which Java does not have");
  }

  final Library library() {
    return library;
  }

  @Override
  public final long invoke(Object target, int method, long frame) {
    return invoke(target, method, new Frame(frame));
  }

  /**
   * A target that was collected gives zero: only the destructor of an object that was collected
   * with it can still call it.
   */
  final long invoke(Object target, int method, Frame frame) {
    if (target == null) {
      return 0;
    }
    Throwable earlier = Deferred.setAside();
    try {
      return dispatch(target, method, frame);
    } finally {
      Object result = frame.end();
      if (result != null) {
        keep(target, result);
      }
      Deferred.restore(earlier);
    }
  }

  private void keep(Object target, Object result) {
    Owner owner = Wrappers.owner(target);
    synchronized (lambdaResults) {
      ArrayDeque<Object> results = owner == null ? lambdaResults : resultsOf(owner);
      if (results.peekLast() != result) {
        results.addLast(result);
      }
      if (results.size() > RESULTS_KEPT) {
        results.removeFirst();
      }
    }
  }

  @SuppressWarnings("unchecked")
  private static ArrayDeque<Object> resultsOf(Owner owner) {
    if (owner.kept(RESULTS_SLOT) == null) {
      owner.keep(RESULTS_SLOT, new ArrayDeque<>());
    }
    return (ArrayDeque<Object>) owner.kept(RESULTS_SLOT);
  }

  final Overrides overriddenBy(Class<?> subclass, Class<?> generated) {
    Overrides known = flagsByClass.get(subclass);
    if (known != null) {
      return known;
    }
    byte[] flags = new byte[methods.length];
    for (int i = 0; i < flags.length; i++) {
      flags[i] =
          (byte) (methods[i] != null && methods[i].isOverriddenBy(subclass, generated) ? 1 : 0);
    }
    Overrides shared = flagsByPattern.computeIfAbsent(Arrays.toString(flags), key -> copyOf(flags));
    flagsByClass.put(subclass, shared);
    return shared;
  }

  /** C++ may read the flags after the subclass is unloaded, so they are shared and never freed. */
  private static Overrides copyOf(byte[] flags) {
    long address = Native.BACKEND.allocatePermanent(flags.length);
    Memory.write(address, flags, 0, flags.length);
    return new Overrides(address, !Arrays.equals(flags, new byte[flags.length]));
  }
}
