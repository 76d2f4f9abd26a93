package org.sunda.internal.memory;

import org.sunda.internal.platform.Host;

/** The running JVM, as JNI knows it. */
public final class JavaVm {
  /** JNI's {@code JavaVM*}, or zero if the launcher has not made its functions global. */
  public static final long ADDRESS = find();

  private JavaVm() {}

  private static long find() {
    long function = Host.SYSTEM.findGlobal("JNI_GetCreatedJavaVMs");
    if (function == 0) {
      return 0;
    }
    long result = Memory.malloc(Long.BYTES);
    Memory.putLong(result, 0);
    Native.call(function, result, 1, 0);
    long address = Memory.getLong(result);
    Memory.free(result);
    return address;
  }
}
