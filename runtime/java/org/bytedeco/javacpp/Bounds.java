package org.bytedeco.javacpp;

/**
 * Checks each access to a pointer's memory, against two things: the capacity (or the limit, if only
 * that is known), and the extent of the allocation, if a typed pointer made it. The second still
 * holds when a cast or a call to {@code capacity} has made the first meaningless.
 */
final class Bounds {
  // Past any address space, and small enough that sums of offsets cannot overflow.
  private static final long MAX_OFFSET = 1L << 58;

  private Bounds() {}

  /** Returns the address of {@code count} elements, {@code i} after the position. */
  static long elements(Pointer p, long i, long count, int unit) {
    return bytes(p, scale(p.position + i, unit), count * unit, unit, "this");
  }

  /** Returns the address of {@code size} bytes at the position. */
  static long atPosition(Pointer p, long size, String name) {
    int unit = unitOf(p);
    return bytes(p, scale(p.position, unit), size, unit, name);
  }

  /** Returns the address of {@code size} bytes, {@code offset} bytes after the base address. */
  static long bytes(Pointer p, long offset, long size, int unit, String name) {
    FollowedText.catchUp(p);
    long address = PointerInternals.ACCESS.base(p, name) + offset;
    if (size < 0 || size > MAX_OFFSET) {
      throw new IllegalArgumentException("size is " + (size < 0 ? "negative: " : "huge: ") + size);
    }
    boolean isPastEnd = offset > end(p, unit) - size && offset > wholeEnd(p, unit) - size;
    if ((offset < lowest(p) || isPastEnd) && !forgetIfRedirected(p)) {
      throw outside(p, offset, size, unit, name);
    }
    return address;
  }

  /** Returns how many elements may be read from the position on; huge if that is unknown. */
  static long available(Pointer p, int unit) {
    return bytesLeft(p, unit) / unit;
  }

  static long bytesLeft(Pointer p, int unit) {
    FollowedText.catchUp(p);
    forgetIfRedirected(p);
    return wholeEnd(p, unit) - scale(p.position, unit);
  }

  /** Whether anything says where its memory ends. */
  static boolean isKnown(Pointer p) {
    return p.inBlock || p.isAtEnd || declared(p) > 0;
  }

  /** Returns the bytes from the position to the limit, or of one element if that is unknown. */
  static long remainingBytes(Pointer p) {
    FollowedText.catchUp(p);
    if (p.limit > 0 && p.limit < p.position) {
      throw new IllegalArgumentException("limit " + p.limit + " is before position " + p.position);
    }
    if (p.limit <= 0 && (p.inBlock || p.isAtEnd) && available(p, unitOf(p)) == 0) {
      return 0;
    }
    return scale(p.limit <= 0 ? 1 : p.limit - p.position, unitOf(p));
  }

  /** JNI code can store a new address unseen, and the old bounds say nothing about that one. */
  private static boolean forgetIfRedirected(Pointer p) {
    if (!p.inBlock || p.isOffset || (lowest(p) <= 0 && -lowest(p) <= p.owner.bytes())) {
      return false;
    }
    p.inBlock = false;
    p.reinterpreted = true;
    return true;
  }

  static int unitOf(Pointer p) {
    return Math.max(1, p.sizeof());
  }

  private static long declared(Pointer p) {
    return p.reinterpreted ? 0 : p.capacity > 0 ? p.capacity : p.limit;
  }

  private static long lowest(Pointer p) {
    return p.inBlock ? p.owner.handle() - p.address : declared(p) > 0 ? 0 : 1 - MAX_OFFSET;
  }

  private static long end(Pointer p, int unit) {
    long declared = declared(p);
    // The elements of a struct that extends a typed pointer are several of its numbers each.
    long end =
        declared > 0 ? scale(declared, Math.max(unit, p.sizeof())) : p.isAtEnd ? 0 : MAX_OFFSET;
    return p.inBlock ? Math.min(end, lowest(p) + p.owner.bytes()) : end;
  }

  /** A point that extends {@code IntPointer} is read in ints, but its capacity counts points. */
  private static long wholeEnd(Pointer p, int unit) {
    return end(p, Math.max(unit, p.sizeof()));
  }

  /** Multiplies, saturating so that a huge index cannot wrap around into bounds. */
  private static long scale(long elements, int unit) {
    if (elements == (int) elements) {
      return elements * unit;
    }
    long most = MAX_OFFSET / unit;
    return elements > most ? MAX_OFFSET : elements < -most ? -MAX_OFFSET : elements * unit;
  }

  private static IndexOutOfBoundsException outside(
      Pointer p, long offset, long size, int unit, String name) {
    if (p.isOffset && offset == 0 && (lowest(p) > 0 || end(p, unit) <= 0)) {
      return new IndexOutOfBoundsException(
          (name + " (" + p.getClass().getSimpleName() + ") is at no element: getPointer moved it ")
              + (lowest(p) > 0 ? "before the first" : "past the last"));
    }
    String access =
        Math.abs(offset) >= MAX_OFFSET
            ? "A huge index"
            : size == unit && offset % unit == 0
                ? "Element " + offset / unit
                : "An access of " + size + " bytes at byte " + offset;
    String extent = ", which has " + Math.max(0, wholeEnd(p, unit) / unit) + " elements";
    return new IndexOutOfBoundsException(
        (access + " is outside " + name + " (" + p.getClass().getSimpleName() + ")")
            + (isKnown(p) ? extent : "")
            + (p.position == 0 ? "" : "; its position is " + p.position));
  }
}
