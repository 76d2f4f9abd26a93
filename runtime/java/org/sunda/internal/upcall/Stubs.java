package org.sunda.internal.upcall;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.sunda.internal.Downcalls;
import org.sunda.internal.call.Words;

/**
 * The C function pointers of one signature. A stub is never freed, so a stale call cannot crash; it
 * serves another Java object once its own has been collected.
 */
final class Stubs {
  private final class Stub {
    volatile Target target;
    long address;

    long enter(long[] arguments) {
      try {
        if (Downcalls.call(dispatcher.library().services().isStackLow()) != 0) {
          throw Bridge.overflow();
        }
        return dispatcher.invoke(target.get(), 0, new Frame(arguments));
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

  /** {@code signature} has the letters of a JVM descriptor: the result, a colon, the parameters. */
  Stubs(Dispatcher dispatcher, String signature) {
    this.dispatcher = dispatcher;
    this.signature = signature;
  }

  /** Returns the function pointer that calls {@code target} for as long as that is reachable. */
  synchronized long addressFor(Object target) {
    Stub stub = inUse.get(new Target(target, null));
    if (stub == null) {
      for (Object gone = collected.poll(); gone != null; gone = collected.poll()) {
        idle.addLast(inUse.remove(gone));
      }
      stub = idle.isEmpty() ? newStub() : idle.removeFirst();
      stub.target = new Target(target, collected);
      inUse.put(stub.target, stub);
    }
    return stub.address;
  }

  @SuppressWarnings("restricted")
  private Stub newStub() {
    MemoryLayout[] parameters = new MemoryLayout[signature.length() - 2];
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = layoutOf(signature.charAt(i + 2));
    }
    char result = signature.charAt(0);
    FunctionDescriptor shape =
        result == 'V'
            ? FunctionDescriptor.ofVoid(parameters)
            : FunctionDescriptor.of(layoutOf(result), parameters);
    Stub stub = new Stub();
    try {
      stub.address =
          Linker.nativeLinker()
              .upcallStub(entryOf(stub, shape.toMethodType()), shape, Arena.global())
              .address();
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
    return stub;
  }

  /** Adapts {@link Stub#enter} to the C signature: each value becomes a word, as for a thunk. */
  private static MethodHandle entryOf(Stub stub, MethodType type)
      throws ReflectiveOperationException {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    MethodHandle entry =
        lookup
            .bind(stub, "enter", MethodType.methodType(long.class, long[].class))
            .asCollector(long[].class, type.parameterCount());
    for (int i = 0; i < type.parameterCount(); i++) {
      if (isFloating(type.parameterType(i))) {
        MethodType toWord = MethodType.methodType(long.class, type.parameterType(i));
        entry =
            MethodHandles.filterArguments(entry, i, lookup.findStatic(Words.class, "of", toWord));
      }
    }
    if (isFloating(type.returnType())) {
      String name = type.returnType() == float.class ? "toFloat" : "toDouble";
      MethodType fromWord = MethodType.methodType(type.returnType(), long.class);
      entry =
          MethodHandles.filterReturnValue(entry, lookup.findStatic(Words.class, name, fromWord));
    }
    return MethodHandles.explicitCastArguments(entry, type);
  }

  private static boolean isFloating(Class<?> type) {
    return type == float.class || type == double.class;
  }

  private static MemoryLayout layoutOf(char letter) {
    return switch (letter) {
      case 'Z' -> ValueLayout.JAVA_BOOLEAN;
      case 'B' -> ValueLayout.JAVA_BYTE;
      case 'C' -> ValueLayout.JAVA_CHAR;
      case 'S' -> ValueLayout.JAVA_SHORT;
      case 'I' -> ValueLayout.JAVA_INT;
      case 'F' -> ValueLayout.JAVA_FLOAT;
      case 'D' -> ValueLayout.JAVA_DOUBLE;
      default -> ValueLayout.JAVA_LONG;
    };
  }
}
