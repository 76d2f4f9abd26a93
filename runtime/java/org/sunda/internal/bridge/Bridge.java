package org.sunda.internal.bridge;

import java.nio.charset.StandardCharsets;
import org.sunda.internal.backend.Backend;
import org.sunda.internal.memory.JavaVm;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;
import org.sunda.internal.ownership.Governor;
import org.sunda.internal.protocol.FrameStruct;
import org.sunda.internal.protocol.NativeRuntime;
import org.sunda.internal.protocol.Outcome;
import org.sunda.internal.protocol.Protocol;
import org.sunda.internal.protocol.RuntimeFunctionsStruct;

/**
 * The one entry through which C++ reaches every Java object.
 *
 * <p>Say that C++ calls the third virtual method of a Java subclass. Its C++ half has the id of a
 * {@link JavaRef}, so {@link #enter} gets that id, the number 2, and a {@link FrameStruct} with the
 * arguments. If the method throws, the frame tells C++ to throw in turn, and the thunk that catches
 * that gives Java its exception back. Where C++ cannot unwind, the exception is {@link Deferred}.
 */
public final class Bridge implements Backend.Entry {
  private static final long FUNCTIONS = NativeRuntime.functions();

  static {
    long stub = Native.BACKEND.openEntry(new Bridge());
    Native.call(RuntimeFunctionsStruct.openBridge(FUNCTIONS), stub, JavaVm.ADDRESS);
    // It offers the JMX bean, which a program with callbacks has even if it makes no object.
    Governor.wakeIfAsleep();
  }

  private Bridge() {}

  /** Does nothing more than initialising this class has done already. */
  public static void ensureOpen() {}

  /** Nothing may be thrown out of here: that would end the JVM. */
  @Override
  public long enter(long id, long method, long frame) {
    JavaRef ref = null;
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
      if (method == Protocol.UNCAUGHT) {
        Deferred.add((Throwable) JavaRefs.get(id).target());
        JavaRefs.release(id);
        return 0;
      }
      ref = JavaRefs.get(id);
      Object target = ref == null ? null : ref.target();
      if (target == null) {
        // The caller is most often a destructor, so this is never thrown through C++.
        return defer(ref, frame, collected(ref == null ? null : ref.callee()));
      }
      return ref.callee().invoke(target, method, frame);
    } catch (Throwable thrown) {
      if (frame == 0 || FrameStruct.canUnwind(frame) == 0) {
        return defer(ref, frame, thrown);
      }
      fail(frame, thrown);
      return ref == null ? 0 : ref.onError();
    }
  }

  private static long defer(JavaRef ref, long frame, Throwable thrown) {
    Deferred.add(thrown);
    if (frame != 0) {
      FrameStruct.setOutcome(frame, Outcome.NO_RESULT);
    }
    return ref == null ? 0 : ref.onError();
  }

  /** For a call whose Java object is gone. {@code callee} is null if that is gone too. */
  public static IllegalStateException collected(Callee callee) {
    return new IllegalStateException(
        "C++ called a Java "
            + (callee == null ? "callback" : callee.className())
            + " that has been collected, and got no result. Keep a reference to it for as long as"
            + " C++ may call it.");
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
