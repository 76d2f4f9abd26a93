package org.sunda.internal.ownership;

import org.sunda.internal.memory.JavaVm;
import org.sunda.internal.memory.Native;
import org.sunda.internal.protocol.NativeRuntime;
import org.sunda.internal.protocol.RuntimeFunctionsStruct;

/**
 * Keeps a virtual thread on its carrier thread, whose C++ thread-locals a guard has changed. Any
 * contended lock would otherwise move it.
 */
final class VirtualThreads {
  private static final long PIN_THREAD =
      RuntimeFunctionsStruct.pinThread(NativeRuntime.functions());

  static {
    // This may block, but a thread keeps its carrier while it initialises a class.
    Native.call(PIN_THREAD, JavaVm.ADDRESS, 0);
  }

  private VirtualThreads() {}

  /** Holds the current virtual thread in place until as many calls of {@link #unpin}. */
  static void pin() {
    Native.call(PIN_THREAD, JavaVm.ADDRESS, 1);
    SpareCarriers.pinned();
  }

  /** Has the scheduler start a carrier if it may. Returns false if this JDK cannot be asked. */
  static boolean wakeCarrier() {
    long wakeCarrier = RuntimeFunctionsStruct.wakeCarrier(NativeRuntime.functions());
    return Native.call(wakeCarrier, JavaVm.ADDRESS) != 0;
  }

  static void unpin() {
    SpareCarriers.unpinned();
    Native.call(PIN_THREAD, JavaVm.ADDRESS, -1);
  }
}
