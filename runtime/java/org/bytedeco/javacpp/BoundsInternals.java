package org.bytedeco.javacpp;

import org.sunda.internal.memory.Memory;
import org.sunda.internal.ownership.Layouts;
import org.sunda.internal.ownership.PointerBounds;
import org.sunda.internal.ownership.SharedText;

/** Opens {@link Bounds} to the checks of arguments, without making it public. */
final class BoundsInternals implements PointerBounds {
  @Override
  public boolean isMoved(Object wrapper) {
    Pointer p = (Pointer) wrapper;
    if ((p.position | p.mayBeOutside) == 0) {
      return false;
    }
    FollowedText.catchUp(p);
    return true;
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
  public long bytesBefore(Object wrapper) {
    Pointer p = (Pointer) wrapper;
    // Any other pointer may lead into the middle of an array, whatever its capacity.
    long offset = p.inBlock ? p.address - p.owner.handle() : -1;
    return offset < 0 ? Long.MAX_VALUE : offset + p.position * Bounds.unitOf(p);
  }

  @Override
  public SharedText textOf(Object wrapper) {
    return FollowedText.wholeOf((Pointer) wrapper);
  }

  @Override
  public void follow(Object wrapper, SharedText text, long room) {
    FollowedText.start((Pointer) wrapper, text, room);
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

  @Override
  public void boundByRecord(Object wrapper) {
    ((Pointer) wrapper).inBlock = true;
  }

  @Override
  public boolean isUnwritten(Object wrapper) {
    Pointer p = (Pointer) wrapper;
    // C++, a cast or a buffer may have written to it.
    for (long i = 0; p.isUnwritten && i < p.owner.bytes(); i++) {
      p.isUnwritten = Memory.getByte(p.owner.handle() + i) == 0;
    }
    return p.isUnwritten;
  }

  @Override
  public boolean advance(Object wrapper, long bytes) {
    Pointer p = (Pointer) wrapper;
    int unit = Bounds.unitOf(p);
    if (!Bounds.isKnown(p) || p.followed != null || bytes % unit != 0) {
      return false;
    }
    // A cursor may stop at the end of an array. Right after one object, there may be another.
    boolean mayEnd = p.inBlock || Layouts.find(p.getClass()) == null;
    long left = Bounds.bytesLeft(p, unit);
    long before = p.inBlock ? bytesBefore(p) : p.position * unit;
    if (bytes < -before || bytes > left || (bytes == left && !mayEnd)) {
      return false;
    }
    p.offsetAddress(bytes / unit);
    return true;
  }
}
