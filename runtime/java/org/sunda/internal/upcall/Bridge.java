package org.sunda.internal.upcall;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.sunda.internal.Downcalls;
import org.sunda.internal.call.Library;

/** The one upcall stub through which C++ reaches every Java object: {@code sunda::Bridge}. */
final class Bridge {
  // What a method can be besides an index; native/upcalls.cpp has the same numbers.
  private static final long RELEASE = -1;
  private static final long OVERFLOW = -2;
  private static final long CANNOT_UNWIND = 1L << 32;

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
    MemorySegment bridge = Arena.global().allocateFrom(JAVA_LONG, stub, 1);
    // A static destructor that called into a JVM that has ended would abort the process.
    try {
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> bridge.setAtIndex(JAVA_LONG, 1, 0), "sunda-shutdown"));
    } catch (IllegalStateException alreadyShuttingDown) {
      bridge.setAtIndex(JAVA_LONG, 1, 0);
    }
    return bridge;
  }

  static void connect(Library library) {
    Downcalls.call(library.services().connect(), NATIVE.address());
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
        throw overflow();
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

  static StackOverflowError overflow() {
    return new StackOverflowError("Calls between Java and C++ are nested too deeply.");
  }
}
