package org.bytedeco.javacpp;

import org.sunda.internal.ownership.PointerBounds;

/** Opens {@link Bounds} to the checks of arguments, without making it public. */
final class BoundsInternals implements PointerBounds {
  @Override
  public boolean isMoved(Object wrapper) {
    Pointer p = (Pointer) wrapper;
    return (p.position | p.mayBeOutside) != 0;
  }

  @Override
  public long addressAtPosition(Object wrapper, boolean needsElement, String name) {
    Pointer p = (Pointer) wrapper;
    return Bounds.atPosition(p, needsElement ? Bounds.unitOf(p) : 0, name);
  }

  @Override
  public long bytesLeft(Object wrapper) {
    Pointer p = (Pointer) wrapper;
    int unit = Bounds.unitOf(p);
    long bytes = Bounds.bytesLeft(p, unit);
    // A string that C++ returned has a zero after its last element.
    boolean hasZero = p.owning && !p.inBlock && p.getClass() == BytePointer.class;
    return hasZero ? bytes + 1 : bytes;
  }

  @Override
  public boolean isTerminated(Object wrapper) {
    return CStrings.isTerminated((Pointer) wrapper);
  }

  @Override
  public void bound(Object wrapper, long count) {
    Pointer p = (Pointer) wrapper;
    p.capacity(count);
    p.setAtEnd(count == 0);
  }
}
