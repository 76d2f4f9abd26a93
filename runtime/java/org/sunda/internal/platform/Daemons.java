package org.sunda.internal.platform;

/** Makes the runtime's own threads. */
public final class Daemons {
  private Daemons() {}

  /** Returns a thread that pins no class loader or thread-local of the one that makes it. */
  public static Thread of(String name, Runnable task) {
    Thread thread = new Thread(null, task, name, 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(null);
    return thread;
  }
}
