package org.sunda.internal.bridge;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.sunda.internal.memory.JavaVm;
import org.sunda.internal.memory.Native;
import org.sunda.internal.ownership.Gate;
import org.sunda.internal.ownership.OwedFrees;
import org.sunda.internal.platform.Daemons;
import org.sunda.internal.platform.Unloading;
import org.sunda.internal.protocol.NativeRuntime;
import org.sunda.internal.protocol.RuntimeFunctionsStruct;

/**
 * Gets Java and C++ out of each other before the process exits.
 *
 * <p>The JVM exits by freezing each thread that is in Java, and then runs C++'s static destructors.
 * A call that is still in C++ would have its statics destroyed under it. A thread of C++'s that is
 * in a callback would be frozen there, and a destructor that joins it would never return.
 *
 * <p>So once the program's last shutdown hook has ended, new calls wait for good, and those under
 * way get a moment to return. Then C++'s threads are turned away, and get a moment to leave Java.
 * If a thread is still on the wrong side, the process exits without its static destructors.
 */
final class Exit implements Runnable {
  private static final long CALLS_NANOS = 500_000_000;
  private static final long CALLBACKS_NANOS = 2_000_000_000;
  private static final long POLL_NANOS = 2_000_000;

  private static boolean isPrepared;
  private static volatile Thread exiting;

  /** JNI can name the current thread, so the task for after the hooks is a thread too. */
  private static final class LastTask extends Thread {
    LastTask() {
      super("Sunda exit");
    }

    @Override
    public void run() {
      if (Thread.currentThread() != this) {
        finish();
        return;
      }
      long runAfterHooks = RuntimeFunctionsStruct.runAfterHooks(NativeRuntime.functions());
      if (Native.call(runAfterHooks, JavaVm.ADDRESS) == 0) {
        // Other hooks are still running, so calls must go on.
        callbacksEnd();
      }
    }
  }

  private Exit() {}

  static synchronized void prepare() {
    if (!isPrepared) {
      isPrepared = true;
      try {
        Thread hook = Daemons.of("Sunda shutdown", Unloading.weakly(new Exit()));
        Native.BACKEND.forgetCreator(hook);
        Runtime.getRuntime().addShutdownHook(hook);
      } catch (IllegalStateException alreadyShuttingDown) {
        new Exit().run();
      }
    }
  }

  /** The shutdown hook. */
  @Override
  public void run() {
    Thread task = new LastTask();
    task.start();
    try {
      task.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** A lambda here would slow every exit down. */
  private record Wait() implements Runnable {
    @Override
    public void run() {
      waitForExit();
    }
  }

  /** A callback's own calls go on, so that it can return. */
  private static void waitForExit() {
    if (Thread.currentThread() != exiting && !isInCallback()) {
      while (true) {
        Thread.interrupted();
        LockSupport.park();
      }
    }
  }

  private static boolean isInCallback() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(all -> all.anyMatch(each -> Callee.class.isAssignableFrom(each.getDeclaringClass())));
  }

  private static void finish() {
    exiting = Thread.currentThread();
    Gate.shutForExit(new Wait());
    boolean haveCallsEnded = callsEnd();
    if (haveCallsEnded) {
      OwedFrees.payAll();
    }
    if (!haveCallsEnded || !callbacksEnd()) {
      Native.call(RuntimeFunctionsStruct.skipDestructors(NativeRuntime.functions()), 0);
    }
  }

  /** A thread that has once been seen outside C++ cannot get back in. */
  private static boolean callsEnd() {
    long start = System.nanoTime();
    Set<Thread> inside = threadsInCalls();
    while (!inside.isEmpty() && System.nanoTime() - start < CALLS_NANOS) {
      LockSupport.parkNanos(POLL_NANOS);
      inside.removeIf(thread -> !isInCall(thread.getStackTrace()));
    }
    return inside.isEmpty();
  }

  private static Set<Thread> threadsInCalls() {
    Set<Thread> inside = new HashSet<>();
    for (Map.Entry<Thread, StackTraceElement[]> each : Thread.getAllStackTraces().entrySet()) {
      if (each.getKey() != exiting && isInCall(each.getValue())) {
        inside.add(each.getKey());
      }
    }
    return inside;
  }

  private static boolean isInCall(StackTraceElement[] frames) {
    for (StackTraceElement frame : frames) {
      if (frame.getClassName().equals(Wait.class.getName())) {
        return false;
      }
    }
    return Gate.isPassedBy(frames);
  }

  private static boolean callbacksEnd() {
    long closeBridge = RuntimeFunctionsStruct.closeBridge(NativeRuntime.functions());
    long start = System.nanoTime();
    while (Native.call(closeBridge, 0) != 0) {
      if (System.nanoTime() - start >= CALLBACKS_NANOS) {
        return false;
      }
      LockSupport.parkNanos(POLL_NANOS);
    }
    return true;
  }
}
