package org.sunda.internal;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The way to JNI, for what the foreign function API has no word for. */
public final class Jni {
  /** JNI's {@code JavaVM*}, or zero if the launcher has not made its functions global. */
  public static final long VM = findVm();

  private static final int GET_ENVIRONMENT = 6;
  private static final int VERSION = 0x10008;

  private Jni() {}

  private static long findVm() {
    try (Arena arena = Arena.ofConfined()) {
      long name = arena.allocateFrom("JNI_GetCreatedJavaVMs").address();
      long function = Downcalls.call(Libc.DLSYM.address(), 0, name);
      MemorySegment vm = arena.allocate(JAVA_LONG);
      if (function != 0) {
        Downcalls.call(function, vm.address(), 1, 0);
      }
      return vm.get(JAVA_LONG, 0);
    }
  }

  /** The {@code JNIEnv*} of the system thread that runs this. */
  static long environment() {
    long result = Memory.malloc(Long.BYTES);
    Downcalls.call(function(VM, GET_ENVIRONMENT), VM, result, VERSION);
    long environment = Memory.getLong(result);
    Memory.free(result);
    return environment;
  }

  /** An entry of the table of a {@code JavaVM*} or a {@code JNIEnv*}. */
  static long function(long object, int index) {
    return Memory.getLong(Memory.getLong(object) + (long) index * Long.BYTES);
  }
}
