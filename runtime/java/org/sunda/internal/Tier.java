package org.sunda.internal;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/** A kind of downcall, with its method handle for each number of words. */
enum Tier {
  CALL,
  /** Holds up the garbage collector, and so must not block or call back. */
  CRITICAL,
  /** Critical, with arguments that may be in the Java heap. */
  IN_PLACE;

  private static final int MOST_WORDS = 12;
  // A handle takes as long to make and warm up as it saves on millions of calls.
  private static final int CALLS_BEFORE_LINKING = 100_000;
  private static final int WARMING_CALLS = 5_000;

  // Races on these only repeat some work.
  private final MethodHandle[] handles = new MethodHandle[MOST_WORDS + 1];
  private final int[] firstCalls = new int[MOST_WORDS + 1];

  /** Makes a handle, and runs it until the JIT has compiled its parts. */
  private record Warming(Tier tier, int words) implements Runnable {
    @Override
    public void run() {
      Object[] arguments = new Object[words + 1];
      Arrays.fill(arguments, 0L);
      try {
        // It only reads a register, and ignores any arguments.
        arguments[0] = MemorySegment.ofAddress(Libc.PTHREAD_SELF.address());
        MethodHandle handle = tier.link(words);
        for (int i = 0; i < WARMING_CALLS; i++) {
          handle.invokeWithArguments(arguments);
        }
        tier.handles[words] = handle;
      } catch (Throwable outOfMemory) {
        tier.firstCalls[words] = 0;
      }
    }
  }

  /** Counts a call, and returns whether it is one for {@link FirstCalls}. Never blocks. */
  boolean isEarly(int words) {
    if (handles[words] != null || !FirstCalls.isConnected()) {
      return false;
    }
    if (++firstCalls[words] == CALLS_BEFORE_LINKING) {
      startWarming(words);
    }
    return true;
  }

  private void startWarming(int words) {
    try {
      Daemons.of("Sunda linker", new Warming(this, words)).start();
    } catch (VirtualMachineError noStackOrThreadLeft) {
      firstCalls[words] = 0;
    }
  }

  /** Returns the handle, made now if need be. From then on no call of this shape is early. */
  MethodHandle handle(int words) {
    if (handles[words] == null) {
      handles[words] = link(words);
    }
    return handles[words];
  }

  @SuppressWarnings("restricted")
  private MethodHandle link(int words) {
    MemoryLayout[] parameters = new MemoryLayout[words];
    Arrays.fill(parameters, this == IN_PLACE ? ValueLayout.ADDRESS : ValueLayout.JAVA_LONG);
    FunctionDescriptor shape = FunctionDescriptor.of(ValueLayout.JAVA_LONG, parameters);
    return this == CALL
        ? Linker.nativeLinker().downcallHandle(shape)
        : Linker.nativeLinker().downcallHandle(shape, Linker.Option.critical(this == IN_PLACE));
  }
}
