package org.sunda.internal.platform;

/** What the system says of a thread. To the JVM, one that is in native code is always running. */
public class ThreadStatus {
  public static final ThreadStatus UNKNOWN = new ThreadStatus();

  protected ThreadStatus() {}

  /** Whether it is known to be waiting, as for a lock, a socket or a timer. */
  public boolean isAsleep() {
    return false;
  }
}
