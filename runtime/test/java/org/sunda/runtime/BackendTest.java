package org.sunda.runtime;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.Loader;
import org.junit.jupiter.api.Test;
import org.sunda.internal.backend.Backend;
import org.sunda.internal.memory.Libc;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;
import org.sunda.internal.protocol.Protocol;

class BackendTest {
  /** Makes its first three-word call at the bottom of the stack, then ever higher. */
  static final class Overflow {
    private static final long LABS = Libc.findOrZero("labs");

    public static void main(String[] args) {
      Native.call(LABS, -1, 0);
      System.out.println(descend());
    }

    private static long descend() {
      try {
        return descend();
      } catch (StackOverflowError expected) {
        return Native.call(LABS, -42, 0, 0);
      }
    }
  }

  private static Object invoke(boolean isCritical, long function, long[] words) throws Exception {
    List<Class<?>> types = new ArrayList<>(List.of(boolean.class, long.class));
    List<Object> arguments = new ArrayList<>(List.of(isCritical, function));
    for (long word : words) {
      types.add(long.class);
      arguments.add(word);
    }
    return Backend.class
        .getMethod("call", types.toArray(Class<?>[]::new))
        .invoke(Native.BACKEND, arguments.toArray());
  }

  @Test
  @SuppressWarnings("restricted")
  void everyArityPassesItsWordsInOrder() throws Exception {
    MethodHandle hash =
        MethodHandles.lookup()
            .findStatic(Arrays.class, "hashCode", MethodType.methodType(int.class, long[].class))
            .asType(MethodType.methodType(long.class, long[].class));
    for (int arity = 0; arity <= Protocol.MOST_WORDS; arity++) {
      long[] words = LongStream.range(0, arity).map(i -> (i + 1) << 40).toArray();
      MemoryLayout[] layouts =
          Collections.nCopies(arity, ValueLayout.JAVA_LONG).toArray(MemoryLayout[]::new);
      try (Arena arena = Arena.ofConfined()) {
        FunctionDescriptor shape = FunctionDescriptor.of(ValueLayout.JAVA_LONG, layouts);
        long function =
            Linker.nativeLinker()
                .upcallStub(hash.asCollector(long[].class, arity), shape, arena)
                .address();
        assertEquals((long) Arrays.hashCode(words), invoke(false, function, words));
      }
    }
  }

  @Test
  void criticalCallsWork() throws Exception {
    assertEquals(
        ProcessHandle.current().pid(), (int) Native.BACKEND.call(true, Libc.findOrZero("getpid")));
    for (int arity = 1; arity <= Protocol.MOST_WORDS; arity++) {
      long[] words = Arrays.copyOf(new long[] {-5L << 40}, arity);
      assertEquals(5L << 40, invoke(true, Libc.findOrZero("labs"), words));
    }
  }

  @Test
  @SuppressWarnings("restricted")
  void aStructComesBackWordByWord() {
    long[] words = {1, -2, 3L << 40};
    MemoryLayout struct =
        MemoryLayout.structLayout(MemoryLayout.sequenceLayout(words.length, ValueLayout.JAVA_LONG));
    MethodHandle result = MethodHandles.constant(MemorySegment.class, MemorySegment.ofArray(words));
    try (Arena arena = Arena.ofConfined()) {
      long function =
          Linker.nativeLinker().upcallStub(result, FunctionDescriptor.of(struct), arena).address();
      assertArrayEquals(words, Native.BACKEND.callForStruct(function, words.length));
    }
  }

  @Test
  void aHeapBufferIsCopiedByValueInEitherByteOrder() {
    for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
      IntBuffer view = ByteBuffer.allocate(12).order(order).asIntBuffer().put(new int[] {1, 2, 3});
      try (IntPointer memory = new IntPointer(2)) {
        Memory.write(memory.address(), view.position(1));
        assertEquals(List.of(2, 3), List.of(memory.get(0), memory.get(1)));
        Memory.read(memory.put(1, 7).address(), view);
        assertEquals(List.of(1, 2, 7), List.of(view.get(0), view.get(1), view.get(2)));
      }
    }
  }

  @Test
  void aNullFunctionThrows() {
    assertThrows(IllegalArgumentException.class, () -> Native.call(0, 1));
  }

  @Test
  void aStackOverflowWhileMakingAHandleIsRetried() throws Exception {
    assertEquals(
        List.of("42"),
        Jvm.start(List.of(Jvm.RUNTIME), List.of("-Xss256k"), Overflow.class).lines());
  }

  @Test
  void loaderFindsGlobalSymbols() {
    assertNotEquals(0, Loader.addressof("labs").address());
    assertNull(Loader.addressof("no_such_symbol"));
  }
}
