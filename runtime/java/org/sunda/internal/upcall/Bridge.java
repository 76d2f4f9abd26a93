package org.sunda.internal.upcall;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;
import org.sunda.internal.Downcalls;
import org.sunda.internal.Jni;
import org.sunda.internal.call.Library;

/** The one upcall stub through which C++ reaches every Java object: {@code sunda::Bridge}. */
final class Bridge {
  // What a method can be besides an index; native/upcalls.cpp has the same numbers.
  private static final long RELEASE = -1;
  private static final long OVERFLOW = -2;
  private static final long CANNOT_UNWIND = 1L << 32;

  // The words of the struct.
  private static final int IS_OPEN = 1;
  private static final int VISITORS = 3;

  private static final long DRAIN_NANOS = 2_000_000_000;
  private static final long POLL_NANOS = 1_000_000;

  private static final MemorySegment NATIVE = open();

  private Bridge() {}

  @SuppressWarnings("restricted")
  private static MemorySegment open() {
    FunctionDescriptor shape = FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
    MethodHandle enter;
    try {
      enter = MethodHandles.lookup().findStatic(Bridge.class, "enter", shape.toMethodType());
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
    long stub = Linker.nativeLinker().upcallStub(enter, shape, Arena.global()).address();
    MemorySegment bridge = Arena.global().allocateFrom(JAVA_LONG, stub, 1, Jni.VM, 0, 0);
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> close(bridge), "Sunda shutdown"));
    } catch (IllegalStateException alreadyShuttingDown) {
      close(bridge);
    }
    return bridge;
  }

  /**
   * Turns C++'s own threads away, and lets those in Java get out. The JVM would freeze them there,
   * and a static destructor that joins one would never return.
   */
  private static void close(MemorySegment bridge) {
    bridge.setAtIndex(JAVA_LONG, IS_OPEN, 0);
    VarHandle.fullFence();
    long start = System.nanoTime();
    while (bridge.getAtIndex(JAVA_LONG, VISITORS) != 0 && System.nanoTime() - start < DRAIN_NANOS) {
      LockSupport.parkNanos(POLL_NANOS);
    }
  }

  /** Returns the library's {@code sunda::guard}, or zero if this processor has none. */
  static long connect(Library library) {
    return Downcalls.call(library.services().connect(), NATIVE.address());
  }

  /** Puts the checks of this bridge before a C function pointer, where the library can. */
  static long guard(Library library, long stub, FunctionDescriptor shape) {
    long guard = connect(library);
    long words = 0;
    for (MemoryLayout parameter : shape.argumentLayouts()) {
      words += Math.ceilDiv(parameter.byteSize(), Long.BYTES);
    }
    long resultBytes = shape.returnLayout().map(MemoryLayout::byteSize).orElse(0L);
    return guard == 0 ? stub : Downcalls.call(guard, stub, words, resultBytes);
  }

  /** Nothing may be thrown out of here: that would end the JVM. */
  private static long enter(long id, long method, long frameAddress) {
    Frame frame = null;
    try {
      if (method == RELEASE) {
        Holds.release(id);
        return 0;
      }
      if (method == OVERFLOW) {
        // In place of an id: the thread that waits in a call from Java, or zero if none does.
        if (id == 0) {
          throw Deferred.overflow();
        }
        Deferred.addOverflow(id);
        return 0;
      }
      frame = new Frame(frameAddress);
      Hold hold = Holds.get(id);
      return hold.dispatcher().invoke(hold.target(), (int) method, frame);
    } catch (Throwable thrown) {
      if (frame == null || (method & CANNOT_UNWIND) != 0) {
        Deferred.add(thrown);
      } else {
        frame.fail(thrown);
      }
      return 0;
    }
  }
}
