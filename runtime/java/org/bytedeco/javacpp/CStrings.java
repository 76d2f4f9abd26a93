package org.bytedeco.javacpp;

import java.lang.ref.Reference;
import org.sunda.internal.memory.Libc;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;

/** Strings in typed pointers, and C's string functions with their arguments checked. */
final class CStrings {
  private static final long PAGE = 4096;

  // strtok() goes on using the string of an earlier call.
  private static BytePointer tokenized;

  private CStrings() {}

  /** Returns the elements from the position to the limit, or else to a zero or the known end. */
  static int length(Pointer p, int unit) {
    long length = p.limit() > p.position ? p.limit - p.position : scan(p, unit, Long.MAX_VALUE);
    if (length > Integer.MAX_VALUE - 8) {
      throw new IllegalArgumentException(
          "A string of " + length + " elements is too long for Java");
    }
    return (int) length;
  }

  private static long scan(Pointer p, int unit, long most) {
    long start = Bounds.elements(p, 0, 0, unit);
    long end = Math.min(most, Bounds.available(p, unit));
    long length = 0;
    while (length < end && !isZero(start + length * unit, unit)) {
      length++;
    }
    Reference.reachabilityFence(p);
    return length;
  }

  /** Whether C++, reading up to a zero, would stay in the memory as far as that is known. */
  static boolean isTerminated(Pointer p) {
    // A block that Java allocated has a zero after its end, and so has a string that C++ returned.
    if (p.inBlock || p.owning || !Bounds.isKnown(p)) {
      return true;
    }
    int unit = Bounds.unitOf(p);
    long length = Bounds.available(p, unit);
    if (scan(p, unit, length) < length) {
      return true;
    }
    // The bounds of a view may leave out just its zero. The page after a mapped file is unreadable.
    long end = Bounds.elements(p, 0, 0, unit) + length * unit;
    return end % PAGE == 0 ? p.address % PAGE != 0 : isZero(end, unit);
  }

  private static boolean isZero(long address, int unit) {
    return switch (unit) {
      case 1 -> Memory.getByte(address) == 0;
      case 2 -> Memory.getShort(address) == 0;
      default -> Memory.getInt(address) == 0;
    };
  }

  /**
   * Makes way for a string at the position: writes its terminating zero, and sets the limit to its
   * length. Returns where its elements go.
   */
  static long terminate(Pointer p, int length, int unit) {
    // The limit is the old string's length, which does not bound the new one.
    long oldLimit = p.limit;
    long start;
    try {
      p.limit = 0;
      start = Bounds.elements(p, 0, length + 1L, unit);
    } finally {
      p.limit = oldLimit;
    }
    Memory.fill(start + (long) length * unit, unit, 0);
    p.limit = length;
    return start;
  }

  static long strlen(BytePointer s, String name) {
    FollowedText.catchUp(s);
    long start = PointerInternals.ACCESS.base(s, name) + s.position;
    if (!s.inBlock) {
      long length = Memory.strlen(start);
      Reference.reachabilityFence(s);
      return length;
    }
    long length = scan(s, 1, Long.MAX_VALUE);
    if (length == Bounds.available(s, 1)) {
      throw new IndexOutOfBoundsException(name + " has no terminating zero");
    }
    return length;
  }

  /** Calls a function that reads two strings. */
  static long read(Libc function, BytePointer a, String aName, BytePointer b, String bName) {
    long result = Native.call(function.address(), string(a, aName), string(b, bName));
    Reference.reachabilityFence(a);
    Reference.reachabilityFence(b);
    return result;
  }

  static BytePointer find(Libc function, BytePointer str, int ch) {
    return within(str, Native.call(function.address(), string(str, "str"), ch));
  }

  static BytePointer strcpy(BytePointer dst, BytePointer src) {
    return write(Libc.STRCPY, dst, strlen(src, "src") + 1, src, 0);
  }

  static BytePointer strcat(BytePointer dst, BytePointer src) {
    return write(Libc.STRCAT, dst, strlen(dst, "dst") + strlen(src, "src") + 1, src, 0);
  }

  static BytePointer strncpy(BytePointer dst, BytePointer src, long n) {
    prefixLength(src, n, "src");
    return write(Libc.STRNCPY, dst, n, src, n);
  }

  static BytePointer strncat(BytePointer dst, BytePointer src, long n) {
    return write(Libc.STRNCAT, dst, strlen(dst, "dst") + prefixLength(src, n, "src") + 1, src, n);
  }

  static int strncmp(BytePointer str1, BytePointer str2, long n) {
    prefixLength(str1, n, "str1");
    prefixLength(str2, n, "str2");
    long order = Native.call(Libc.STRNCMP.address(), start(str1), start(str2), n);
    Reference.reachabilityFence(str1);
    Reference.reachabilityFence(str2);
    return (int) order;
  }

  static long strxfrm(BytePointer dst, BytePointer src, long n) {
    long to = n == 0 ? 0 : room(dst, n);
    long length = Native.call(Libc.STRXFRM.address(), to, string(src, "src"), n);
    Reference.reachabilityFence(dst);
    Reference.reachabilityFence(src);
    return length;
  }

  static synchronized BytePointer strtok(BytePointer str, BytePointer delim) {
    boolean continues = PointerInternals.ACCESS.baseOrNull(str, "str") == 0;
    long from = continues ? 0 : string(str, "str");
    if (continues) {
      PointerInternals.ACCESS.base(tokenized, "The string of the previous strtok()");
    } else {
      str.requireWritable("str");
      tokenized = str;
    }
    long token = Native.call(Libc.STRTOK.address(), from, string(delim, "delim"));
    Reference.reachabilityFence(delim);
    return within(tokenized, token);
  }

  static BytePointer strerror(int errnum) {
    BytePointer message = new BytePointer();
    message.address = Native.call(Libc.STRERROR.address(), errnum);
    return message;
  }

  /** Wraps a result that points into {@code str}. */
  static BytePointer within(BytePointer str, long address) {
    if (address == 0 || address == start(str)) {
      return address == 0 ? null : str;
    }
    BytePointer view = new BytePointer();
    view.view(address, 0, str.owner);
    view.inBlock = str.inBlock;
    view.mutability = str.mutability;
    view.followed = str.followed;
    view.setAtEnd(false);
    return view;
  }

  private static BytePointer write(
      Libc function, BytePointer dst, long bytes, BytePointer src, long n) {
    // A function that takes no count ignores the extra register.
    Native.call(function.address(), room(dst, bytes), start(src), n);
    Reference.reachabilityFence(src);
    Reference.reachabilityFence(dst);
    return dst;
  }

  private static long room(BytePointer dst, long bytes) {
    PointerInternals.ACCESS.base(dst, "dst");
    dst.requireWritable("dst");
    boolean onlyLengthIsKnown = dst.capacity == 0 && !dst.inBlock;
    return onlyLengthIsKnown && bytes >= 0 ? start(dst) : Bounds.atPosition(dst, bytes, "dst");
  }

  /** Returns the length of the string, or {@code n} if that is less. */
  private static long prefixLength(BytePointer s, long n, String name) {
    PointerInternals.ACCESS.base(s, name);
    if (n < 0) {
      throw new IllegalArgumentException("n is negative: " + n);
    }
    BytePointer whole = s.inBlock ? s : new BytePointer(s).capacity(0);
    long length = scan(whole, 1, n);
    if (length < n && length == Bounds.available(whole, 1)) {
      throw new IndexOutOfBoundsException(name + " has no terminating zero");
    }
    return length;
  }

  private static long string(BytePointer s, String name) {
    strlen(s, name);
    return start(s);
  }

  private static long start(BytePointer s) {
    return s.address() + s.position;
  }
}
