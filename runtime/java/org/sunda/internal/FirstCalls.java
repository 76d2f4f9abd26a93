package org.sunda.internal;

import java.lang.foreign.SymbolLookup;
import java.nio.file.Path;

/**
 * Makes calls through one JNI method, which every binding's library has, until their method handle
 * is ready. A handle takes milliseconds to make, and is slow until the JIT has compiled it.
 */
public final class FirstCalls {
  private static volatile boolean isConnected;

  private FirstCalls() {}

  static boolean isConnected() {
    return isConnected;
  }

  /**
   * Takes the method from a loaded library, if that can be done. If not, every call uses a handle.
   *
   * @param harmless a function of no arguments to try it on
   */
  @SuppressWarnings("restricted")
  public static void connect(Path library, SymbolLookup symbols, long harmless) {
    // JNI would run these hooks of a C++ library that also has a Java binding of its own.
    if (isConnected
        || symbols.find("JNI_OnLoad").isPresent()
        || symbols.find("JNI_OnUnload").isPresent()) {
      return;
    }
    try {
      System.load(library.toString());
      call(harmless, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
      isConnected = true;
    } catch (UnsatisfiedLinkError expected) {
      // JNI gives a library to one class loader only, and cannot find a class that was relocated.
    }
  }

  /** Defined in native/first_calls.cpp. */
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
