package org.sunda.internal.platform;

/** Counts one kind of thing that the process opens, and can have only so many of. */
public interface OpenFiles {
  /** Returns about how many are open. It leaves {@code errno} alone. */
  long count();

  /** Makes the next count exact. */
  void recount();

  /** Returns how many could be open when they were last counted. */
  long limit();

  /** Returns how many more could be opened when they were last counted. */
  long free();
}
