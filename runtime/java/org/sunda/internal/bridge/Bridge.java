package org.sunda.internal.bridge;

import java.nio.charset.StandardCharsets;
import java.util.concurrent.locks.LockSupport;
import org.sunda.internal.backend.Backend;
import org.sunda.internal.memory.JavaVm;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;
import org.sunda.internal.protocol.FrameStruct;
import org.sunda.internal.protocol.NativeRuntime;
import org.sunda.internal.protocol.Outcome;
import org.sunda.internal.protocol.Protocol;
import org.sunda.internal.protocol.RuntimeFunctionsStruct;

/**
 * The one upcall stub through which C++ reaches every Java object.
 *
 * <p>Say that C++ calls the third virtual method of a Java subclass. Its C++ half has the id of a
 * {@link JavaRef}, so {@link #enter} gets that id, the number 2, and a {@link FrameStruct} with the
 * arguments. If the method throws, the frame tells C++ to throw in turn, and the thunk that catches
 * that gives Java its exception back. Where C++ cannot unwind, the exception is {@link Deferred}.
 */
public final class Bridge implements Backend.Entry {
  private static final long DRAIN_NANOS = 2_000_000_000;
  private static final long POLL_NANOS = 1_000_000;

  private static final long FUNCTIONS = NativeRuntime.functions();

  static {
    long stub = Native.BACKEND.newStub(new Bridge());
    Native.call(RuntimeFunctionsStruct.openBridge(FUNCTIONS), stub, JavaVm.ADDRESS);
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(Bridge::close, "Sunda shutdown"));
    } catch (IllegalStateException alreadyShuttingDown) {
      close();
    }
  }

  private Bridge() {}

  /** Does nothing more than initialising this class has done already. */
  static void ensureOpen() {}

  /**
   * Turns C++'s own threads away, and lets those in Java get out. The JVM would freeze them there,
   * and a static destructor that joins one would never return.
   */
  private static void close() {
    long start = System.nanoTime();
    while (Native.call(RuntimeFunctionsStruct.closeBridge(FUNCTIONS), 0) != 0
        && System.nanoTime() - start < DRAIN_NANOS) {
      LockSupport.parkNanos(POLL_NANOS);
    }
  }

  /** Puts the bridge's checks before a C function pointer. Returns its own address if it cannot. */
  public static long guard(Backend.Stub stub) {
    long guardStub = RuntimeFunctionsStruct.guardStub(FUNCTIONS);
    return Native.call(guardStub, stub.address(), stub.argumentWords(), stub.resultBytes());
  }

  /** The one check that Java can make itself, for a function pointer that has no guard. */
  public static void requireStack() {
    if (Native.call(RuntimeFunctionsStruct.isStackLow(FUNCTIONS), 0) != 0) {
      throw Deferred.overflow();
    }
  }

  /** Nothing may be thrown out of here: that would end the JVM. */
  @Override
  public long enter(long id, long method, long frame) {
    try {
      if (method == Protocol.RELEASE) {
        JavaRefs.release(id);
        return 0;
      }
      if (method == Protocol.OVERFLOW) {
        // In place of an id: the thread that waits in a call from Java, or zero if none does.
        if (id == 0) {
          throw Deferred.overflow();
        }
        Deferred.addOverflow(id);
        return 0;
      }
      JavaRef ref = JavaRefs.get(id);
      return ref.callee().invoke(ref.target(), (int) method, frame);
    } catch (Throwable thrown) {
      if (frame == 0 || FrameStruct.canUnwind(frame) == 0) {
        Deferred.add(thrown);
      } else {
        fail(frame, thrown);
      }
      return 0;
    }
  }

  /** Has C++ throw, with {@code thrown} held for when that reaches Java again. */
  private static void fail(long frame, Throwable thrown) {
    FrameStruct.setThrown(frame, JavaRefs.add(new JavaRefs.Strong(thrown, null, null)));
    FrameStruct.setOutcome(frame, Outcome.THREW);
    byte[] message = describe(thrown).getBytes(StandardCharsets.UTF_8);
    int length = Math.min(message.length, FrameStruct.MESSAGE_BYTES - 1);
    Memory.write(FrameStruct.messageAddress(frame), message, 0, length);
    Memory.putByte(FrameStruct.messageAddress(frame) + length, (byte) 0);
  }

  private static String describe(Throwable thrown) {
    try {
      return String.valueOf(thrown.toString());
    } catch (RuntimeException | Error fromUserCode) {
      return thrown.getClass().getName();
    }
  }
}
