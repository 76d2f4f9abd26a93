package org.sunda.internal.ownership;

/** How far the memory of a wrapper reaches. A {@code wrapper} is a {@code Pointer}. */
public interface PointerBounds {
  /** Whether it may be at no element: Java has moved it, or it is known to have none. */
  boolean isMoved(Object wrapper);

  /**
   * Returns the address at the position.
   *
   * @param needsElement false if one past the end will do
   * @throws IndexOutOfBoundsException if that is known to be outside the memory
   */
  long addressAtPosition(Object wrapper, boolean needsElement, String name);

  /** Returns the bytes from the position on; more than any memory has if that is unknown. */
  long bytesLeft(Object wrapper);

  /** Returns the bytes before the position; more than any memory has if that is unknown. */
  long bytesBefore(Object wrapper);

  /** Returns the C++ string that it stands for, or null. */
  SharedText textOf(Object wrapper);

  /**
   * Has it stand for a string, which its record must keep, with a capacity of up to {@code room}.
   */
  void follow(Object wrapper, SharedText text, long room);

  /** Whether a zero ends the text at the position, as far as is known. */
  boolean isTerminated(Object wrapper);

  /** Gives it a capacity and a limit. Here zero means empty, and not unknown. */
  void bound(Object wrapper, long count);

  /** Bounds a view by the handle and size of its record. */
  void boundByRecord(Object wrapper);

  /** Whether it has only the zeros that it was allocated with, and Java has put nothing in it. */
  boolean isUnwritten(Object wrapper);

  /** Moves a wrapper by so many bytes and returns true, if it then is still in its own memory. */
  boolean advance(Object wrapper, long bytes);
}
