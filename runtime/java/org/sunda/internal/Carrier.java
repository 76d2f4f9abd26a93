package org.sunda.internal;

import java.lang.foreign.Arena;

/**
 * Keeps a virtual thread on its system thread, whose C++ thread-locals a guard has changed. Any
 * contended lock would otherwise move it. The JDK can do this, but only JNI reaches its methods.
 */
final class Carrier {
  // Entries of JNIEnv's table.
  private static final int FIND_CLASS = 6;
  private static final int EXCEPTION_CLEAR = 17;
  private static final int NEW_GLOBAL_REFERENCE = 21;
  private static final int GET_STATIC_METHOD = 113;
  private static final int CALL_STATIC_VOID_METHOD = 143;

  // A thread keeps its carrier while it initialises a class. Each of these is zero if not found.
  private static final long CONTINUATION = findClass("jdk/internal/vm/Continuation");
  private static final long PIN = findMethod("pin");
  private static final long UNPIN = findMethod("unpin");

  private Carrier() {}

  /** Holds the current virtual thread in place until as many calls of {@link #release}. */
  static void hold() {
    call(PIN);
  }

  static void release() {
    call(UNPIN);
  }

  private static void call(long method) {
    if (PIN != 0 && UNPIN != 0) {
      long jni = Jni.environment();
      Downcalls.call(Jni.function(jni, CALL_STATIC_VOID_METHOD), jni, CONTINUATION, method, 0);
    }
  }

  private static long findClass(String name) {
    if (Jni.VM == 0) {
      return 0;
    }
    // The end of one of the first calls, which are JNI's, would end the local reference too.
    Tier.CALL.handle(2);
    long jni = Jni.environment();
    long keep = Jni.function(jni, NEW_GLOBAL_REFERENCE);
    try (Arena arena = Arena.ofConfined()) {
      long text = arena.allocateFrom(name).address();
      // Any native method of Java's would end the local reference, so nothing comes in between.
      long local = Downcalls.call(Jni.function(jni, FIND_CLASS), jni, text);
      return local == 0 ? notFound(jni) : Downcalls.call(keep, jni, local);
    }
  }

  private static long findMethod(String name) {
    if (CONTINUATION == 0) {
      return 0;
    }
    long jni = Jni.environment();
    try (Arena arena = Arena.ofConfined()) {
      long text = arena.allocateFrom(name).address();
      long type = arena.allocateFrom("()V").address();
      long method =
          Downcalls.call(Jni.function(jni, GET_STATIC_METHOD), jni, CONTINUATION, text, type);
      return method == 0 ? notFound(jni) : method;
    }
  }

  private static long notFound(long jni) {
    Downcalls.call(Jni.function(jni, EXCEPTION_CLEAR), jni);
    return 0;
  }
}
