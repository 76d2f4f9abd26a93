package org.sunda.internal.call;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import org.bytedeco.javacpp.Pointer;
import org.sunda.NativeException;

/** What the bodies of hand-written {@code native} methods need, beyond those of generated ones. */
public final class NativeMethods {
  /** Apart, so that a program which gets no such wrapper from C++ does not look for it. */
  private static final class Allocator {
    static final MethodHandle ALLOCATE = find();

    private static MethodHandle find() {
      try {
        Field field = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        field.setAccessible(true);
        MethodType type = MethodType.methodType(Object.class, Class.class);
        return MethodHandles.publicLookup().bind(field.get(null), "allocateInstance", type);
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("This JVM lacks the module jdk.unsupported", e);
      }
    }
  }

  private NativeMethods() {}

  /**
   * Returns a wrapper that points at nothing yet. As in JavaCPP, no constructor runs, since the
   * class need not have one that only casts.
   */
  public static <T> T blank(Class<T> type) {
    try {
      return type.cast((Object) Allocator.ALLOCATE.invokeExact(type));
    } catch (InstantiationException e) {
      throw new IllegalStateException(
          "C++ gave a " + type.getName() + ", which is abstract in Java. Make it concrete.", e);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new AssertionError(e);
    }
  }

  /** Before an allocator: frees what the constructor of a superclass may have allocated. */
  public static void clear(Object wrapper) {
    if (Wrappers.isOwning(wrapper)) {
      Wrappers.owner(wrapper).close();
    }
    Wrappers.view(wrapper, 0, 0, null);
  }

  /** Returns a pointer to an object of another type, with as many elements as fit in that. */
  public static <T extends Pointer> T spanning(T pointer, long bytes) {
    pointer.capacity(bytes / pointer.sizeof());
    return pointer;
  }

  /** Returns the argument if the result only points at the same place, and else the result. */
  public static Object orArgument(Object result, Object argument) {
    if (!(argument instanceof Pointer given) || Wrappers.isOwning(result)) {
      return result;
    }
    long address = result == null ? 0 : Wrappers.address(result);
    boolean isSame = address == Wrappers.address(given) && Wrappers.position(given) == 0;
    return isSame ? given : result;
  }

  /** Returns it as an exception of a class that the method declares, if one can be made. */
  public static Throwable asDeclared(NativeException thrown, Class<?> declared) {
    if (declared.isInstance(thrown)) {
      return thrown;
    }
    Throwable made;
    try {
      Constructor<?> constructor = declared.getDeclaredConstructor(String.class);
      constructor.trySetAccessible();
      made = (Throwable) constructor.newInstance(thrown.getMessage());
    } catch (ReflectiveOperationException e) {
      return thrown;
    }
    try {
      return made.initCause(thrown);
    } catch (IllegalStateException hasCause) {
      return made;
    }
  }
}
