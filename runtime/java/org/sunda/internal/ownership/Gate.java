package org.sunda.internal.ownership;

/**
 * Stands before each ordinary call and each destructor. It costs one load while it is open, and is
 * shut only while the collector wants a {@linkplain Turns turn}, or the JVM is exiting.
 *
 * <p>No call says that it has begun or ended. Whoever shuts the gate reads the stacks of the
 * threads that may be past it, which also makes them see that it is shut.
 */
public final class Gate {
  private static final String CALLS = "org.sunda.internal.bridge.Calls";
  // A carrier does not show the frames of its virtual thread, which may be in a call.
  private static final String CARRIER = "jdk.internal.vm.Continuation";

  private static boolean isShut;
  private static int turnsWanted;
  private static volatile Runnable atExit;

  private Gate() {}

  public static void pass() {
    if (isShut) {
      knock(true);
    }
  }

  /** A destructor is not held back by the exit, which runs some itself. */
  static void passToFree() {
    if (isShut) {
      knock(false);
    }
  }

  private static void knock(boolean isCall) {
    Runnable exit = atExit;
    if (isCall && exit != null) {
      exit.run();
    }
    Turns.giveWayIfWanted();
  }

  /** From now on each call runs {@code wait} first. */
  public static synchronized void shutForExit(Runnable wait) {
    atExit = wait;
    isShut = true;
  }

  static synchronized void wantTurn(boolean isWanted) {
    turnsWanted += isWanted ? 1 : -1;
    isShut = turnsWanted > 0 || atExit != null;
  }

  /** Whether a stack is in a call or a destructor, or in a callback from one. */
  public static boolean isPassedBy(StackTraceElement[] frames) {
    for (StackTraceElement frame : frames) {
      String type = frame.getClassName();
      if (type.equals(CALLS) || type.equals(Destructors.class.getName()) || type.equals(CARRIER)) {
        return true;
      }
    }
    return false;
  }
}
