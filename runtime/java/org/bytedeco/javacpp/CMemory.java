package org.bytedeco.javacpp;

import java.lang.ref.Reference;
import org.sunda.internal.memory.Libc;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;

/** C's memory functions on pointers. They take {@code void*}, so positions count in bytes. */
final class CMemory {
  private CMemory() {}

  static Pointer malloc(long size) {
    return wrap(Native.call(Libc.MALLOC.address(), requireSize(size, "size")));
  }

  static Pointer calloc(long n, long size) {
    return wrap(Native.call(Libc.CALLOC.address(), requireSize(n, "n"), requireSize(size, "size")));
  }

  static Pointer realloc(Pointer p, long size) {
    long old = addressToFree(p, "realloc");
    long moved = Native.call(Libc.REALLOC.address(), old, requireSize(size, "size"));
    Reference.reachabilityFence(p);
    return moved == old && moved != 0 ? p : wrap(moved);
  }

  static void free(Pointer p) {
    if (p != null && p.inBlock && p.address == p.owner.handle()) {
      p.deallocate();
    } else {
      Memory.free(addressToFree(p, "free"));
      Reference.reachabilityFence(p);
    }
  }

  private static long addressToFree(Pointer p, String function) {
    long base = PointerInternals.ACCESS.baseOrNull(p, "p");
    if (base != 0 && p.owning && p.owner.deleter() != 0) {
      throw new IllegalArgumentException(
          "p is owned, so " + function + "() would lead to a double free. Use close().");
    }
    return base == 0 ? 0 : base + p.position;
  }

  static Pointer memchr(Pointer p, int ch, long size) {
    long start = address(p, size, "p");
    long found = Native.call(Libc.MEMCHR.address(), start, ch, size);
    if (found == start) {
      return p;
    }
    Pointer result = wrap(found);
    if (result != null) {
      result.owner = p.owner;
      result.inBlock = p.inBlock;
    }
    return result;
  }

  static int memcmp(Pointer p1, Pointer p2, long size) {
    long order =
        Native.call(Libc.MEMCMP.address(), address(p1, size, "p1"), address(p2, size, "p2"), size);
    Reference.reachabilityFence(p1);
    Reference.reachabilityFence(p2);
    return (int) order;
  }

  static Pointer memmove(Pointer dst, Pointer src, long size) {
    if (size != 0) {
      Memory.copy(address(src, size, "src"), destination(dst, size), size);
    }
    Reference.reachabilityFence(src);
    Reference.reachabilityFence(dst);
    return dst;
  }

  static Pointer memset(Pointer dst, int ch, long size) {
    if (size != 0) {
      Memory.fill(destination(dst, size), size, ch);
    }
    Reference.reachabilityFence(dst);
    return dst;
  }

  private static long destination(Pointer dst, long size) {
    long address = address(dst, size, "dst");
    dst.requireWritable("dst");
    return address;
  }

  private static long address(Pointer p, long size, String name) {
    PointerInternals.ACCESS.base(p, name);
    return Bounds.bytes(p, p.position, size, Bounds.unitOf(p), name);
  }

  private static long requireSize(long size, String name) {
    if (size < 0) {
      throw new IllegalArgumentException(name + " is negative: " + size);
    }
    return size;
  }

  private static Pointer wrap(long address) {
    if (address == 0) {
      return null;
    }
    Pointer pointer = new Pointer();
    pointer.address = address;
    return pointer;
  }
}
