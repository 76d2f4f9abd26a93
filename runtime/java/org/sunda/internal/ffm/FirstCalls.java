package org.sunda.internal.ffm;

import java.nio.file.Path;

/**
 * Makes calls through one JNI method, which libsunda_rt has, until their method handle is ready. A
 * handle takes milliseconds to make, and is slow until the JIT has compiled it.
 */
final class FirstCalls {
  private static volatile boolean isConnected;

  private FirstCalls() {}

  static boolean isConnected() {
    return isConnected;
  }

  /** Takes the method from libsunda_rt, if that can be done. If not, every call uses a handle. */
  @SuppressWarnings("restricted")
  static void connect(Path library) {
    try {
      System.load(library.toString());
      call(doNothingAddress(), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
      isConnected = true;
    } catch (UnsatisfiedLinkError expected) {
      // JNI gives a library to one class loader only, and cannot find a class that was relocated.
    }
  }

  // Defined in native/first_calls.cpp.

  /** Returns a function that ignores its arguments. */
  static native long doNothingAddress();

  static native long call(
      long function,
      long a0,
      long a1,
      long a2,
      long a3,
      long a4,
      long a5,
      long a6,
      long a7,
      long a8,
      long a9,
      long a10,
      long a11);
}
