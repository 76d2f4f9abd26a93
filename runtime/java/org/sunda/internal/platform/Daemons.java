package org.sunda.internal.platform;

/** Makes the runtime's own threads. */
public final class Daemons {
  private Daemons() {}

  /**
   * Returns a thread that takes nothing from the one that makes it: no class loader, thread-local
   * or priority, and no group that a pool could interrupt.
   */
  public static Thread of(String name, Runnable task) {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread thread = new Thread(root, task, name, 0, false);
    thread.setDaemon(true);
    thread.setPriority(Thread.NORM_PRIORITY);
    thread.setContextClassLoader(null);
    return thread;
  }
}
