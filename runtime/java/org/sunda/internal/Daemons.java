package org.sunda.internal;

/** Makes the runtime's own threads. */
final class Daemons {
  private Daemons() {}

  /** Returns a thread that pins no class loader or thread-local of the one that makes it. */
  static Thread of(String name, Runnable task) {
    Thread thread = new Thread(null, task, name, 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(null);
    return thread;
  }
}
