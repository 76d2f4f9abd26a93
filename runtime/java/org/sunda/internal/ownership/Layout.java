package org.sunda.internal.ownership;

/** What the C++ compiler knows about a generated class. */
public interface Layout {
  long size();

  /** Whether any bytes of the right length may be taken for one, as they may for a C struct. */
  default boolean isPlain() {
    return true;
  }

  /** Returns the offset of a field, or -1 if it has none by that name. */
  long offsetOf(String member);

  /**
   * Returns the address that a cast of {@code source} to this class must have.
   *
   * @throws ClassCastException if the object is provably something else
   */
  long addressOf(Object source);
}
