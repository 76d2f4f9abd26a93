package org.sunda.internal.call;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.bridge.Deferred;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.platform.Rewritten;

/** Gives a polymorphic result the most derived Java class that it has. */
public final class Downcasts {
  /** How to wrap the objects that have one virtual table. */
  private record Choice(MethodHandle constructor, long shift) {}

  /** For each declared class, by virtual table. */
  private static final class Choices extends ClassValue<Map<Long, Choice>> {
    @Override
    protected Map<Long, Choice> computeValue(Class<?> type) {
      return new ConcurrentHashMap<>();
    }
  }

  private static volatile Choices known = new Choices();

  private Downcasts() {}

  /** A binding that has just been loaded may have better ones. */
  static void forgetChoices() {
    known = new Choices();
  }

  /**
   * Returns the Java subclass object that is at {@code address}, or else a new wrapper that has its
   * address and no owner yet.
   */
  public static <T> T mostDerived(Class<T> declared, long address) {
    if (address == 0) {
      return null;
    }
    long virtualTable = Memory.getLong(address);
    // The Itanium ABI keeps the distance to the whole object two words before the table.
    Object peer = JavaSubclass.at(address + Memory.getLong(virtualTable - 2 * Long.BYTES));
    if (declared.isInstance(peer)) {
      return declared.cast(peer);
    }
    Map<Long, Choice> choices = known.get(declared);
    Choice choice = choices.get(virtualTable);
    if (choice == null) {
      choice = choose(NativeClass.of(declared), address);
      choices.put(virtualTable, choice);
    }
    try {
      Object wrapper = choice.constructor().invokeExact((Pointer) null);
      Wrappers.setAddress(wrapper, address + choice.shift());
      return declared.cast(wrapper);
    } catch (Throwable e) {
      throw Deferred.rethrow(e);
    }
  }

  private static Choice choose(NativeClass declared, long address) {
    NativeClass best = declared;
    long bestAddress = address;
    for (NativeClass last = null; last != best; ) {
      last = best;
      for (NativeClass subclass : last.subclasses()) {
        long cast = declared.dynamicCast(address, subclass);
        if (cast != 0 && cast != NativeClass.UNKNOWN) {
          best = subclass;
          bestAddress = cast;
          break;
        }
      }
    }
    try {
      MethodHandle constructor = castConstructor(best.javaClass());
      return new Choice(
          constructor.asType(MethodType.methodType(Object.class, Pointer.class)),
          bestAddress - address);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(best.javaClass() + " has no cast constructor", e);
    }
  }

  /** Returns a wrapper of a class that is known only now. It points at nothing yet. */
  static Object blank(Class<?> type) {
    try {
      return castConstructor(type).invoke((Pointer) null);
    } catch (Throwable e) {
      throw Deferred.rethrow(e);
    }
  }

  private static MethodHandle castConstructor(Class<?> type) throws ReflectiveOperationException {
    if (Rewritten.is(type)) {
      MethodType shape = MethodType.methodType(Object.class, Class.class);
      MethodHandle blank = MethodHandles.lookup().findStatic(NativeMethods.class, "blank", shape);
      return MethodHandles.dropArguments(blank.bindTo(type), 0, Pointer.class);
    }
    MethodHandles.Lookup lookup = MethodHandles.publicLookup();
    try {
      return lookup.findConstructor(type, MethodType.methodType(void.class, Pointer.class));
    } catch (IllegalAccessException isHandWritten) {
      Constructor<?> constructor = type.getDeclaredConstructor(Pointer.class);
      constructor.trySetAccessible();
      return lookup.unreflectConstructor(constructor);
    }
  }
}
