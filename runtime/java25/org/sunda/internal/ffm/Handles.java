package org.sunda.internal.ffm;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.sunda.internal.jni.Natives;
import org.sunda.internal.jni.RuntimeLibrary;
import org.sunda.internal.platform.Daemons;

/**
 * Makes the method handle for each shape of call, and decides when. A shape is a tier plus a number
 * of words: {@code CRITICAL + 2}.
 *
 * <p>A handle takes milliseconds to make, and is slow until the JIT has compiled it. So the first
 * 100,000 calls of a shape go through JNI. A background thread then makes the handle and warms it
 * up, and the next call after that uses it.
 */
final class Handles {
  private static final int ARITIES = 13;

  static final int ORDINARY = 0;
  static final int CRITICAL = ARITIES;
  static final int IN_PLACE = 2 * ARITIES;

  private static final int SHAPES = 3 * ARITIES;
  // A handle takes as long to make and warm up as it saves on millions of calls.
  private static final int ROUNDS_BEFORE_LINKING = 100;
  private static final int CALLS_PER_ROUND = 1_000;
  private static final int WARMING_CALLS = 5_000;

  // Races on these only repeat some work, or put it off.
  private static final MethodHandle[] HANDLES = new MethodHandle[SHAPES];
  private static final int[] CALLS_LEFT = new int[SHAPES];
  private static final int[] ROUNDS = new int[SHAPES];

  /** Makes a handle, and runs it until the JIT has compiled its parts. */
  private record Warming(int shape) implements Runnable {
    @Override
    public void run() {
      Object[] arguments = new Object[shape % ARITIES + 1];
      Arrays.fill(arguments, 0L);
      try {
        arguments[0] = MemorySegment.ofAddress(Natives.doNothingAddress());
        MethodHandle handle = link(shape);
        for (int i = 0; i < WARMING_CALLS; i++) {
          handle.invokeWithArguments(arguments);
        }
        VarHandle.releaseFence();
        HANDLES[shape] = handle;
        CALLS_LEFT[shape] = 0;
      } catch (Throwable outOfMemory) {
        ROUNDS[shape] = 0;
      }
    }
  }

  private Handles() {}

  /**
   * Counts a call, and returns whether it is one for {@link Natives}. It never blocks. It counts in
   * rounds so that the JIT, which inlines it into every caller, leaves out the rest.
   */
  static boolean isEarly(int shape) {
    return --CALLS_LEFT[shape] > 0 || startRound(shape);
  }

  private static boolean startRound(int shape) {
    if (HANDLES[shape] != null || !RuntimeLibrary.isConnected()) {
      return false;
    }
    CALLS_LEFT[shape] = CALLS_PER_ROUND;
    if (ROUNDS[shape]++ == ROUNDS_BEFORE_LINKING) {
      try {
        Daemons.of("Sunda linker", new Warming(shape)).start();
      } catch (VirtualMachineError noStackOrThreadLeft) {
        ROUNDS[shape] = 0;
      }
    }
    return true;
  }

  /** Returns the handle, made now if need be. */
  static MethodHandle of(int shape) {
    MethodHandle handle = HANDLES[shape];
    if (handle == null) {
      handle = link(shape);
    }
    // It goes into plain fields, here and in the caller, where any thread may find it.
    VarHandle.releaseFence();
    HANDLES[shape] = handle;
    return handle;
  }

  @SuppressWarnings("restricted")
  private static MethodHandle link(int shape) {
    boolean isInPlace = shape >= IN_PLACE;
    MemoryLayout[] parameters = new MemoryLayout[shape % ARITIES];
    Arrays.fill(parameters, isInPlace ? ValueLayout.ADDRESS : ValueLayout.JAVA_LONG);
    FunctionDescriptor function = FunctionDescriptor.of(ValueLayout.JAVA_LONG, parameters);
    return shape < CRITICAL
        ? Linker.nativeLinker().downcallHandle(function)
        : Linker.nativeLinker().downcallHandle(function, Linker.Option.critical(isInPlace));
  }

  /** For what a handle has thrown, which is never a checked exception. */
  static RuntimeException unchecked(Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return thrown instanceof RuntimeException e ? e : new IllegalStateException(thrown);
  }
}
