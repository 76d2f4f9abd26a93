package org.sunda.internal.upcall;

import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.sunda.internal.bridge.Callee;
import org.sunda.internal.bridge.Deferred;
import org.sunda.internal.call.Library;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;

/** Calls the methods of one generated class or lambda interface for C++. */
public abstract class Dispatcher implements Callee {
  /** The address of one byte for each method, which says whether a subclass overrides it. */
  record Overrides(long address, boolean isAny) {}

  private final Library library;
  // Null where Java has no such method.
  private final Overridable[] methods;
  private final Map<String, Overrides> flagsByPattern = new ConcurrentHashMap<>();
  private final Map<Class<?>, Overrides> flagsByClass =
      Collections.synchronizedMap(new WeakHashMap<>());
  private final KeptResults results = new KeptResults(getClass());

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

  final KeptResults results() {
    return results;
  }

  @Override
  public final String className() {
    return getClass().getEnclosingClass().getName();
  }

  @Override
  public final long invoke(Object target, long method, long frame) {
    return invoke((int) method, new Frame(this, target, frame, 0));
  }

  final long invoke(int method, Frame frame) {
    Throwable earlier = Deferred.setAside();
    try {
      return dispatch(frame.target(), method, frame);
    } finally {
      frame.end();
      Deferred.restore(earlier);
    }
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
