package org.sunda.internal.bridge;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.sunda.internal.memory.JavaVm;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;
import org.sunda.internal.protocol.NativeRuntime;
import org.sunda.internal.protocol.RuntimeFunctionsStruct;

/** Names the Java call in which the process dies. native/crashes.cpp calls it. */
final class Crashes {
  private Crashes() {}

  /** Has crashes in one binding's library reported. */
  static synchronized void watch(long table) {
    byte[] name = Crashes.class.getName().replace('.', '/').getBytes(StandardCharsets.UTF_8);
    long text = Memory.putCString(Memory.malloc(name.length + 1L), name);
    long watchCrashes = RuntimeFunctionsStruct.watchCrashes(NativeRuntime.functions());
    Native.call(watchCrashes, JavaVm.ADDRESS, text, table);
    Memory.free(text);
  }

  /** Called through JNI, on the thread that has crashed. */
  static void report() throws IOException {
    StackTraceElement[] frames = new Throwable().getStackTrace();
    int call = 1;
    while (call < frames.length && isInternal(frames[call])) {
      call++;
    }
    if (call == 1) {
      return;
    }
    // The collector's thread has only the runtime's own frames.
    boolean hasCaller = call < frames.length && !frames[call].getClassName().startsWith("java.");
    StringBuilder text = new StringBuilder("The Java call is ");
    if (hasCaller) {
      text.append(frames[call].getClassName()).append('.').append(frames[call].getMethodName());
    } else {
      text.append("one of Sunda's own, such as the destructor of a collected object");
    }
    text.append(", in ").append(Thread.currentThread()).append(":\n");
    for (int i = hasCaller ? call : 1; i < frames.length; i++) {
      text.append("\tat ").append(frames[i]).append('\n');
    }
    // System.err may lead to a logger, or be locked.
    new FileOutputStream(FileDescriptor.err)
        .write(text.toString().getBytes(StandardCharsets.UTF_8));
  }

  private static boolean isInternal(StackTraceElement frame) {
    String bridge = Crashes.class.getPackageName();
    return frame.getClassName().startsWith(bridge.substring(0, bridge.lastIndexOf('.') + 1));
  }
}
