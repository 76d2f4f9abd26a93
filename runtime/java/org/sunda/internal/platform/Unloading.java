package org.sunda.internal.platform;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Lets the runtime's class loader be unloaded, as when a server takes down an application.
 *
 * <p>The JVM holds the target of the way into Java and a shutdown hook for good, and a
 * thread-local's value for as long as its thread. Any object of ours there would hold the loader.
 * So they get objects of the JDK's classes, which refer to ours weakly, and this class holds ours.
 * A runtime on the class path is never unloaded, and is spared all this.
 */
public final class Unloading {
  public static final boolean IS_POSSIBLE = !isPermanent(Unloading.class.getClassLoader());

  private static final List<MethodHandle> TARGETS = new ArrayList<>();
  // Every weak handle refers to this, so the JVM holds what it holds.
  private static final AtomicReference<Class<?>> ANCHOR = new AtomicReference<>();
  private static long holds;

  /** Its values go with their threads, or with this class. */
  private static final class WeakThreadLocal<T> extends ThreadLocal<T> {
    private final ThreadLocal<WeakReference<T>> weak = new ThreadLocal<>();
    private final Map<Thread, T> values = Collections.synchronizedMap(new WeakHashMap<>());

    static <T> ThreadLocal<T> create() {
      return new WeakThreadLocal<>();
    }

    @Override
    public T get() {
      WeakReference<T> value = weak.get();
      return value == null ? null : value.get();
    }

    @Override
    public void set(T value) {
      values.put(Thread.currentThread(), value);
      weak.set(new WeakReference<>(value));
    }

    @Override
    public void remove() {
      values.remove(Thread.currentThread());
      weak.remove();
    }
  }

  private Unloading() {}

  private static boolean isPermanent(ClassLoader loader) {
    ClassLoader permanent = ClassLoader.getSystemClassLoader();
    while (permanent != null && permanent != loader) {
      permanent = permanent.getParent();
    }
    return permanent == loader;
  }

  /** For a value that is seldom set. It must not refer to its thread. */
  public static <T> ThreadLocal<T> newThreadLocal() {
    return IS_POSSIBLE ? WeakThreadLocal.create() : new ThreadLocal<>();
  }

  /** Returns a handle that calls {@code target} while the runtime is loaded, and then the other. */
  public static MethodHandle weakly(MethodHandle target, MethodHandle afterwards) {
    synchronized (TARGETS) {
      TARGETS.add(target);
    }
    try {
      MethodHandles.Lookup lookup = MethodHandles.publicLookup();
      MethodHandle orElse =
          lookup.findStatic(
              Objects.class,
              "requireNonNullElse",
              methodType(Object.class, Object.class, Object.class));
      MethodHandle get = lookup.findVirtual(Reference.class, "get", methodType(Object.class));
      MethodHandle chosen =
          MethodHandles.filterReturnValue(
              get.bindTo(new WeakReference<>(target)),
              MethodHandles.insertArguments(orElse, 1, afterwards));
      MethodHandle call =
          MethodHandles.foldArguments(
              MethodHandles.exactInvoker(target.type()),
              chosen.asType(methodType(MethodHandle.class)));
      return MethodHandles.dropArguments(call, 0, Object.class).bindTo(ANCHOR);
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }

  /** Returns a task that runs {@code task} unless the runtime has been unloaded. */
  public static Runnable weakly(Runnable task) {
    if (!IS_POSSIBLE) {
      return task;
    }
    // Before JDK 22, the proxy's class belongs to the context class loader.
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(null);
    try {
      MethodHandle run =
          MethodHandles.publicLookup().findVirtual(Runnable.class, "run", methodType(void.class));
      MethodHandle weak = weakly(run.bindTo(task), MethodHandles.empty(methodType(void.class)));
      return MethodHandleProxies.asInterfaceInstance(Runnable.class, weak);
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    } finally {
      Thread.currentThread().setContextClassLoader(context);
    }
  }

  /** Returns what a back end must hold for good, so that {@link #hold} works. */
  public static Object anchor() {
    return ANCHOR;
  }

  /** Keeps the runtime loaded until as many calls of {@link #letGo}. */
  public static synchronized void hold() {
    if (holds++ == 0) {
      ANCHOR.set(Unloading.class);
    }
  }

  public static synchronized void letGo() {
    if (--holds == 0) {
      ANCHOR.set(null);
    }
  }
}
