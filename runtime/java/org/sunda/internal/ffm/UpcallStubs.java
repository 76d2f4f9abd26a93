package org.sunda.internal.ffm;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.invoke.MethodType.methodType;

import java.io.PrintStream;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.sunda.internal.backend.Backend;
import org.sunda.internal.platform.Unloading;

/** Makes the native functions that call Java. */
@SuppressWarnings("restricted")
final class UpcallStubs {
  private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

  private UpcallStubs() {}

  static long of(Backend.Entry target) {
    FunctionDescriptor shape = FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
    return link(method(Backend.Entry.class, "enter", shape.toMethodType()).bindTo(target), shape);
  }

  static Backend.Stub of(String signature, Backend.Handler target) {
    FunctionDescriptor shape = Signatures.parse(signature);
    long words = 0;
    for (MemoryLayout parameter : shape.argumentLayouts()) {
      words += Math.ceilDiv(parameter.byteSize(), Long.BYTES);
    }
    long resultBytes = shape.returnLayout().map(MemoryLayout::byteSize).orElse(0L);
    MethodHandle entry = adapt(target, shape.toMethodType(), (int) resultBytes);
    return new Backend.Stub(link(entry, shape), words, resultBytes);
  }

  private static long link(MethodHandle entry, FunctionDescriptor shape) {
    MethodHandle target = Unloading.IS_POSSIBLE ? Unloading.weakly(entry, refusal(shape)) : entry;
    return Linker.nativeLinker().upcallStub(target, shape, Arena.global()).address();
  }

  /** What a stub does once this runtime has been unloaded, with the JDK's classes alone. */
  private static MethodHandle refusal(FunctionDescriptor shape) {
    MethodType type = shape.toMethodType();
    MethodHandle zero = MethodHandles.empty(type);
    if (type.returnType() == MemorySegment.class) {
      byte[] struct = new byte[(int) shape.returnLayout().orElseThrow().byteSize()];
      zero = MethodHandles.constant(MemorySegment.class, MemorySegment.ofArray(struct));
      zero = MethodHandles.dropArguments(zero, 0, type.parameterList());
    }
    MethodHandle print = method(PrintStream.class, "println", methodType(void.class, String.class));
    String message =
        "Sunda: a callback did not run, and gave C++ zero: its class loader has been unloaded.";
    return MethodHandles.foldArguments(
        zero, MethodHandles.insertArguments(print, 0, System.err, message));
  }

  /** Gives the handler the C signature: each value becomes a word, as for a thunk. */
  private static MethodHandle adapt(Backend.Handler target, MethodType type, int resultBytes) {
    MethodHandle entry;
    if (type.returnType() == MemorySegment.class) {
      MethodType handle =
          methodType(MemorySegment.class, Backend.Handler.class, int.class, long[].class);
      entry = MethodHandles.insertArguments(own("handleStruct", handle), 0, target, resultBytes);
    } else {
      MethodType handle = methodType(long.class, long[].class, byte[].class);
      entry = method(Backend.Handler.class, "handle", handle).bindTo(target);
      entry = MethodHandles.insertArguments(entry, 1, (Object) null);
    }
    entry = entry.asCollector(long[].class, type.parameterCount());
    for (int i = 0; i < type.parameterCount(); i++) {
      Class<?> parameter = type.parameterType(i);
      if (parameter == MemorySegment.class || isFloating(parameter)) {
        MethodHandle toWord = own("toWord", methodType(long.class, parameter));
        entry = MethodHandles.filterArguments(entry, i, toWord);
      }
    }
    if (isFloating(type.returnType())) {
      String name = type.returnType() == float.class ? "toFloat" : "toDouble";
      MethodHandle fromWord = own(name, methodType(type.returnType(), long.class));
      entry = MethodHandles.filterReturnValue(entry, fromWord);
    }
    return MethodHandles.explicitCastArguments(entry, type);
  }

  private static boolean isFloating(Class<?> type) {
    return type == float.class || type == double.class;
  }

  private static MethodHandle method(Class<?> owner, String name, MethodType type) {
    try {
      return LOOKUP.findVirtual(owner, name, type);
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }

  /** Finds one of the methods below. */
  private static MethodHandle own(String name, MethodType type) {
    try {
      return LOOKUP.findStatic(UpcallStubs.class, name, type);
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }

  private static MemorySegment handleStruct(Backend.Handler target, int bytes, long[] arguments) {
    byte[] struct = new byte[bytes];
    target.handle(arguments, struct);
    return MemorySegment.ofArray(struct);
  }

  private static long toWord(MemorySegment struct) {
    return struct.address();
  }

  private static long toWord(float value) {
    return Float.floatToRawIntBits(value);
  }

  private static long toWord(double value) {
    return Double.doubleToRawLongBits(value);
  }

  private static float toFloat(long word) {
    return Float.intBitsToFloat((int) word);
  }

  private static double toDouble(long word) {
    return Double.longBitsToDouble(word);
  }
}
