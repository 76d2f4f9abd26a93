package org.sunda.internal.memory;

/** What later JDKs have as methods of {@link Thread}. */
public final class Threads {
  // Null before JDK 21.
  private static final Class<?> VIRTUAL =
      Class.forName(Thread.class.getModule(), "java.lang.BaseVirtualThread");

  private Threads() {}

  /** Returns a positive number that no other thread ever has. */
  public static long idOf(Thread thread) {
    return Native.BACKEND.threadId(thread);
  }

  public static long currentId() {
    return Native.BACKEND.threadId(Thread.currentThread());
  }

  public static boolean isVirtual(Thread thread) {
    return VIRTUAL != null && VIRTUAL.isInstance(thread);
  }
}
