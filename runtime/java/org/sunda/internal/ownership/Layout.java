package org.sunda.internal.ownership;

import org.sunda.internal.protocol.Holdings;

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

  /** Adds the addresses that the object has in its own bytes. */
  default void readPointers(long object, Addresses found) {}

  /** Adds those in its standard containers. No other thread may be changing them. */
  default void readContainers(long object, Addresses found) {}

  default boolean hasContainers() {
    return false;
  }

  /** Returns a {@link Holdings}: how much those two find. */
  default long holdings() {
    return Holdings.HIDDEN;
  }

  /** Whether its destructor may delete an object that it points at. */
  default boolean mayDelete() {
    return true;
  }

  /** Whether it cannot be copied, so that what was made from it is taken to need it. */
  default boolean isResource() {
    return false;
  }

  /** Whether its destructor may take its address out of an object that it points at. */
  default boolean mayUnlink() {
    return false;
  }

  /** Whether its destructor ends the calls that are blocked inside it, and waits for them. */
  default boolean wakesCalls() {
    return false;
  }
}
