package org.sunda.internal.protocol;

import org.sunda.internal.memory.Backends;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;

/** What libsunda_rt offers to bindings. A program with no binding never asks for it. */
public final class NativeRuntime {
  private static volatile long functions;
  // Kept apart, since the code that reads it is compiled into every call.
  private static long swapFailure;

  private NativeRuntime() {}

  /** This is no static initialiser, so that it can be tried again once a full cache has room. */
  private static synchronized long load() {
    if (functions == 0) {
      long loaded = Backends.loadRuntime("sunda_runtime");
      swapFailure = RuntimeFunctionsStruct.swapFailure(loaded);
      // Linking this call later, between a failed thunk and its fetch, could block.
      takeFailure();
      Memory.putBoolean(RuntimeFunctionsStruct.isChecking(loaded), Checking.IS_ON);
      functions = loaded;
    }
    return functions;
  }

  /** Loads it if need be, and returns its {@link RuntimeFunctionsStruct}. */
  public static long functions() {
    long loaded = functions;
    return loaded != 0 ? loaded : load();
  }

  /** Has every thread run a memory fence, unless none can be in a call as there is no binding. */
  public static void fenceAllThreads() {
    if (functions != 0 && Native.call(RuntimeFunctionsStruct.fenceAllThreads(functions)) == 0) {
      // The kernel cannot. For this the JVM stops every thread, which is slower but does as much.
      Thread.getAllStackTraces();
    }
  }

  /** Returns the {@link FailureStruct} that a thunk has left on this thread, or zero. */
  public static long takeFailure() {
    return Native.call(swapFailure, 0);
  }
}
