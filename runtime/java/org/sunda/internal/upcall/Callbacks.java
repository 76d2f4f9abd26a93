package org.sunda.internal.upcall;

import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.bridge.JavaRef;
import org.sunda.internal.bridge.JavaRefs;
import org.sunda.internal.bridge.WeakJavaRef;
import org.sunda.internal.call.Args;
import org.sunda.internal.call.FunctionRef;
import org.sunda.internal.call.HeldFunctions;
import org.sunda.internal.call.Library;
import org.sunda.internal.call.Scratch;
import org.sunda.internal.call.Words;
import org.sunda.internal.call.Wrappers;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.ownership.Owner.Holding;
import org.sunda.internal.protocol.FunctionArgumentStruct;
import org.sunda.internal.protocol.FunctionThunksRow;

/**
 * Lambdas and {@code FunctionPointer} subclasses, as C function pointers and std::functions.
 *
 * <p>For {@code timer.every(() -> tick())} with a {@code std::function}, a thunk makes one that has
 * the id of a {@link JavaRef} to the lambda, which lives until C++ destroys the last copy. A C
 * function pointer has no room for an id, so the lambda gets one of the {@link Stubs} to itself.
 */
public final class Callbacks {
  /** What a generated FunctionPointer class registers: either its stubs or its slot. */
  private static final class Kind {
    Dispatcher dispatcher;
    Stubs stubs;
    // Of a std::function's FunctionThunksRow.
    int slot;

    long deleter() {
      return dispatcher.library().at(slot + FunctionThunksRow.DESTROY);
    }
  }

  /** The callback of the owner record of a FunctionPointer that Java implements. */
  private record Implementation(Object target) {}

  /** A callback on its way to a function that has an {@code on-error} rule. */
  private record Fallible(Object callback, long onError) {}

  private static final ClassValue<Kind> KINDS =
      new ClassValue<>() {
        @Override
        protected Kind computeValue(Class<?> type) {
          return new Kind();
        }
      };

  private Callbacks() {}

  /** Registers the class of a C function pointer. */
  public static void register(Class<?> type, Dispatcher dispatcher, String signature) {
    Kind kind = KINDS.get(type);
    synchronized (kind) {
      kind.stubs = new Stubs(dispatcher, signature);
      kind.dispatcher = dispatcher;
    }
  }

  /** Registers the class of a std::function. */
  public static void register(Class<?> type, Dispatcher dispatcher, int slot) {
    Kind kind = KINDS.get(type);
    synchronized (kind) {
      kind.slot = slot;
      kind.dispatcher = dispatcher;
    }
  }

  private static Kind kindOf(Class<?> type) {
    Kind kind = KINDS.get(type);
    synchronized (kind) {
      if (kind.dispatcher != null) {
        return kind;
      }
    }
    // A class literal does not run the initialiser that registers the class.
    try {
      Class.forName(type.getName(), true, type.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new AssertionError(e);
    }
    if (kind.dispatcher == null) {
      throw notImplementable(type);
    }
    return kind;
  }

  private static UnsupportedOperationException notImplementable(Class<?> type) {
    return new UnsupportedOperationException(
        "Java cannot implement "
            + type.getName()
            + ". For the cause, run: sunda explain "
            + type.getSimpleName());
  }

  /** Gives a new FunctionPointer the native function that calls {@code target}. */
  public static void implement(Object wrapper, Class<?> type, Object target) {
    Kind kind = kindOf(type);
    Args.present(target, "function");
    Owner owner;
    if (kind.stubs != null) {
      owner = Wrappers.own(wrapper, kind.stubs.addressFor(target), 1, Holding.FOREIGN, 0, 0, 0);
    } else {
      long function;
      try (Scratch scratch = Scratch.open()) {
        JavaRef ref = new WeakJavaRef(target, kind.dispatcher);
        function = newFunction(scratch, type, kind, ref, scratch.allocate(Long.BYTES));
      }
      owner = Wrappers.own(wrapper, function, 1, Holding.FOREIGN, kind.deleter(), function, 0);
    }
    owner.callback(new Implementation(target));
  }

  /** {@code copies} receives the address of the function's {@code sunda::FunctionCopies}. */
  private static long newFunction(
      Scratch scratch, Class<?> type, Kind kind, JavaRef ref, long copies) {
    Library library = kind.dispatcher.library();
    int make = kind.slot + FunctionThunksRow.MAKE;
    if (library.at(make) == 0) {
      ref.released();
      throw notImplementable(type);
    }
    return library.call(make, scratch.peer(ref, 0), copies);
  }

  /** Has a callback give C++ the word {@code onError} when it throws and C++ cannot unwind. */
  public static Object onError(Object callback, long onError) {
    return callback == null ? null : new Fallible(callback, onError);
  }

  /** Returns the word for a C function pointer. */
  public static long address(Object callback, Class<?> type, String name) {
    if (callback instanceof Fallible fallible) {
      long address = address(fallible.callback(), type, name);
      Stubs stubs = KINDS.get(type).stubs;
      if (stubs != null) {
        stubs.setOnError(address, fallible.onError());
      }
      return address;
    }
    if (callback == null || callback instanceof Pointer) {
      return Args.addressOrNull(callback, name);
    }
    return kindOf(type).stubs.addressFor(callback);
  }

  /** Returns the word for {@code sunda::function}. One that calls Java keeps its target alive. */
  public static long function(Scratch scratch, Object callback, Class<?> type, String name) {
    return callback instanceof Fallible fallible
        ? function(scratch, fallible.callback(), type, name, fallible.onError())
        : function(scratch, callback, type, name, 0);
  }

  private static long function(
      Scratch scratch, Object callback, Class<?> type, String name, long onError) {
    Object target = callback;
    Owner owner = Wrappers.owner(callback);
    if (callback == null || callback instanceof Pointer) {
      long address = Args.addressOrNull(callback, name);
      if (owner == null || !(owner.callback() instanceof Implementation implementation)) {
        return address == 0 ? 0 : argument(scratch, address, false);
      }
      target = implementation.target();
    }
    Kind kind = kindOf(type);
    FunctionRef ref = new FunctionRef(new JavaRefs.Strong(target, kind.dispatcher, owner), onError);
    long copies = scratch.allocate(Long.BYTES);
    long function = newFunction(scratch, type, kind, ref, copies);
    scratch.after(
        () -> {
          Native.call(kind.deleter(), function);
          HeldFunctions.track(ref, Memory.getLong(copies));
        });
    return argument(scratch, function, true);
  }

  private static long argument(Scratch scratch, long function, boolean isTemporary) {
    long argument = scratch.allocate(FunctionArgumentStruct.BYTES);
    FunctionArgumentStruct.setFunction(argument, function);
    FunctionArgumentStruct.setIsTemporary(argument, Words.of(isTemporary));
    return argument;
  }

  /** Returns the word for the receiver of {@code call}, which must not lead back to itself. */
  public static long self(Object wrapper) {
    Owner owner = Wrappers.owner(wrapper);
    if (owner != null
        && owner.callback() instanceof Implementation implementation
        && implementation.target() == wrapper) {
      throw notCallable(wrapper);
    }
    return Args.address(wrapper, "this");
  }

  public static UnsupportedOperationException notCallable(Object wrapper) {
    return new UnsupportedOperationException(
        wrapper.getClass().getName() + " has no C++ function to call. Override call() in it.");
  }
}
