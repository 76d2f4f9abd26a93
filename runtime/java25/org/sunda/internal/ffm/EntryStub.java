package org.sunda.internal.ffm;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.invoke.MethodType.methodType;

import java.io.PrintStream;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.sunda.internal.backend.Backend;
import org.sunda.internal.platform.Unloading;

/** Makes the native function that calls Java. */
final class EntryStub {
  private EntryStub() {}

  @SuppressWarnings("restricted")
  static long of(Backend.Entry target) {
    FunctionDescriptor shape = FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
    MethodHandle entry = method(Backend.Entry.class, "enter", shape.toMethodType()).bindTo(target);
    if (Unloading.IS_POSSIBLE) {
      entry = Unloading.weakly(entry, refusal(shape.toMethodType()));
    }
    return Linker.nativeLinker().upcallStub(entry, shape, Arena.global()).address();
  }

  /** What the stub does once this runtime has been unloaded, with the JDK's classes alone. */
  private static MethodHandle refusal(MethodType type) {
    MethodHandle print = method(PrintStream.class, "println", methodType(void.class, String.class));
    String message =
        "Sunda: a callback did not run, and gave C++ zero: its class loader has been unloaded.";
    return MethodHandles.foldArguments(
        MethodHandles.empty(type), MethodHandles.insertArguments(print, 0, System.err, message));
  }

  private static MethodHandle method(Class<?> owner, String name, MethodType type) {
    try {
      return MethodHandles.lookup().findVirtual(owner, name, type);
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }
}
