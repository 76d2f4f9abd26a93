package org.sunda.internal.call;

import java.lang.ref.Reference;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.Downcalls;
import org.sunda.internal.Layouts;
import org.sunda.internal.Memory;
import org.sunda.internal.Owner;
import org.sunda.internal.Owner.Holding;
import org.sunda.internal.Wrappers;
import org.sunda.internal.upcall.Deferred;
import org.sunda.internal.upcall.Peers;

/**
 * One binding's native library, as its generated classes use it. They hold indices into {@code
 * cells}, the library's table. It is a record so that the JIT may treat its fields as constants.
 *
 * @param statics keeps what C++ has stored with no receiver
 */
public record Library(long[] cells, Services services, NativeClass[] classes, Statics statics) {
  /**
   * What a thunk returns when it has caught an exception; native/failures.cpp has the same word.
   */
  private static final long FAILED = -0x5A17_ED0F_A11E_D5A1L;

  /**
   * Unpacks and loads the library beside {@code anchor}.
   *
   * @param version of what the generated code expects from this runtime
   */
  public static Library load(Class<?> anchor, String file, int version, long fingerprint) {
    Services services = NativeLibraries.open(anchor, file, version, fingerprint);
    long[] cells = services.cells();
    return new Library(cells, services, new NativeClass[cells.length], new Statics());
  }

  /** Does nothing more than reaching this object has done already. */
  public void ensureLoaded() {}

  /** Returns a size or an offset. */
  public long at(int slot) {
    return cells[slot];
  }

  public void register(Class<?> type, int slot) {
    NativeClass described = classAt(slot);
    described.attach(type);
    Layouts.register(type, described);
  }

  NativeClass classAt(int slot) {
    synchronized (classes) {
      if (classes[slot] == null) {
        classes[slot] = new NativeClass(this, slot);
      }
      return classes[slot];
    }
  }

  /** Returns a thunk's word, unless it stands for an exception or a callback has left one. */
  long checked(long word) {
    if (word == FAILED) {
      // Nothing may block before the fetch: a virtual thread could come back on another carrier.
      Failures.throwIfAny(Downcalls.call(services.takeFailure()), services);
    }
    Deferred.throwIfAny();
    return word;
  }

  /**
   * Makes {@code wrapper} own a new object, and returns it; or null for a null address.
   *
   * @param slot its deleter, its size and whether it is bound to its thread
   */
  public <T> T own(T wrapper, long address, int slot) {
    if (address == 0) {
      return null;
    }
    if (Wrappers.owner(wrapper) != null) {
      Peers.reclaim(wrapper);
      return wrapper;
    }
    long adjusted = Results.addressFor(wrapper, address);
    Owner owner =
        Wrappers.own(wrapper, adjusted, 1, Holding.ALONE, cells[slot], address, cells[slot + 1]);
    if (cells[slot + 2] != 0) {
      owner.bindToThread();
    }
    return wrapper;
  }

  public void ownArray(Object wrapper, long size, int allocator, int slot) {
    long each = cells[slot + 1];
    if (size < 0) {
      throw new IllegalArgumentException("size is negative: " + size);
    }
    if (size > Long.MAX_VALUE / 2 / each) {
      throw new OutOfMemoryError("size is too large: " + size);
    }
    long address = call(allocator, size);
    Wrappers.own(wrapper, address, size, Holding.ARRAY, cells[slot], address, size * each);
  }

  public <T> T ownMalloced(T wrapper, long address) {
    if (address == 0) {
      return null;
    }
    Wrappers.own(wrapper, address, 0, Holding.FOREIGN, services.free(), address, 0);
    return wrapper;
  }

  /**
   * Returns what a result that came from a handle depends on: a copy of the handle that only the
   * collector frees, unless the result is in the handle's own bytes.
   */
  public Object pin(Object handle, long self, long result, int copier, int slot) {
    long size = cells[slot + 1];
    if (result == 0 || (result >= self && result < self + size)) {
      return handle;
    }
    Owner copy = Owner.create(Holding.ALONE, cells[slot], call(copier, self), null, size, false);
    Lifetimes.inheritKept(copy, handle);
    return copy;
  }

  /** Makes {@code wrapper} own the block from {@code sunda::copyText}. */
  public <T extends Pointer> T ownText(T wrapper, long block) {
    if (block == 0) {
      return null;
    }
    long length = Memory.getLong(block);
    long bytes = length * wrapper.sizeof();
    Wrappers.own(
        wrapper, block + Long.BYTES, length, Holding.FOREIGN, services.free(), block, bytes);
    return wrapper;
  }

  /** Decodes and frees the block from {@code sunda::copyText}. */
  public String takeString(long block) {
    try {
      return block == 0 ? null : Texts.decode(block + Long.BYTES, Memory.getLong(block));
    } finally {
      Downcalls.call(services.free(), block);
    }
  }

  public String takeCString(long address) {
    try {
      return Results.cString(address);
    } finally {
      Downcalls.call(services.free(), address);
    }
  }

  /** Points {@code wrapper} at the characters of a {@code sunda::TextLoan}. */
  public <T> T borrowText(T wrapper, long loan) {
    return loan == 0 ? null : Results.view(wrapper, Texts.data(loan), Texts.length(loan), null);
  }

  /** Assigns what {@code wrapper} now holds to the C++ string, and ends the loan. */
  public void returnText(Pointer wrapper, long loan) {
    if (loan != 0) {
      long data = Args.addressOrNull(wrapper, "the string");
      checked(Downcalls.call(Texts.change(loan), loan, data, Texts.lengthOf(wrapper, data)));
      Reference.reachabilityFence(wrapper);
      Wrappers.view(wrapper, 0, 0, null);
    }
  }

  public long call(int slot) {
    return checked(Downcalls.call(cells[slot]));
  }

  public long call(int slot, long a0) {
    return checked(Downcalls.call(cells[slot], a0));
  }

  public long call(int slot, long a0, long a1) {
    return checked(Downcalls.call(cells[slot], a0, a1));
  }

  public long call(int slot, long a0, long a1, long a2) {
    return checked(Downcalls.call(cells[slot], a0, a1, a2));
  }

  public long call(int slot, long a0, long a1, long a2, long a3) {
    return checked(Downcalls.call(cells[slot], a0, a1, a2, a3));
  }

  public long call(int slot, long a0, long a1, long a2, long a3, long a4) {
    return checked(Downcalls.call(cells[slot], a0, a1, a2, a3, a4));
  }

  public long call(int slot, long a0, long a1, long a2, long a3, long a4, long a5) {
    return checked(Downcalls.call(cells[slot], a0, a1, a2, a3, a4, a5));
  }

  public long call(int slot, long a0, long a1, long a2, long a3, long a4, long a5, long a6) {
    return checked(Downcalls.call(cells[slot], a0, a1, a2, a3, a4, a5, a6));
  }

  public long call(
      int slot, long a0, long a1, long a2, long a3, long a4, long a5, long a6, long a7) {
    return checked(Downcalls.call(cells[slot], a0, a1, a2, a3, a4, a5, a6, a7));
  }

  public long call(
      int slot, long a0, long a1, long a2, long a3, long a4, long a5, long a6, long a7, long a8) {
    return checked(Downcalls.call(cells[slot], a0, a1, a2, a3, a4, a5, a6, a7, a8));
  }

  public long call(
      int slot,
      long a0,
      long a1,
      long a2,
      long a3,
      long a4,
      long a5,
      long a6,
      long a7,
      long a8,
      long a9) {
    return checked(Downcalls.call(cells[slot], a0, a1, a2, a3, a4, a5, a6, a7, a8, a9));
  }

  public long call(
      int slot,
      long a0,
      long a1,
      long a2,
      long a3,
      long a4,
      long a5,
      long a6,
      long a7,
      long a8,
      long a9,
      long a10) {
    return checked(Downcalls.call(cells[slot], a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10));
  }

  public long call(
      int slot,
      long a0,
      long a1,
      long a2,
      long a3,
      long a4,
      long a5,
      long a6,
      long a7,
      long a8,
      long a9,
      long a10,
      long a11) {
    return checked(Downcalls.call(cells[slot], a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11));
  }

  public long critical(int slot) {
    return Downcalls.critical(cells[slot]);
  }

  public long critical(int slot, long a0) {
    return Downcalls.critical(cells[slot], a0);
  }

  public long critical(int slot, long a0, long a1) {
    return Downcalls.critical(cells[slot], a0, a1);
  }

  public long critical(int slot, long a0, long a1, long a2) {
    return Downcalls.critical(cells[slot], a0, a1, a2);
  }

  public long critical(int slot, long a0, long a1, long a2, long a3) {
    return Downcalls.critical(cells[slot], a0, a1, a2, a3);
  }

  public long critical(int slot, long a0, long a1, long a2, long a3, long a4) {
    return Downcalls.critical(cells[slot], a0, a1, a2, a3, a4);
  }

  public long critical(int slot, long a0, long a1, long a2, long a3, long a4, long a5) {
    return Downcalls.critical(cells[slot], a0, a1, a2, a3, a4, a5);
  }
}
