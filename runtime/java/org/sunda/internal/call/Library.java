package org.sunda.internal.call;

import java.lang.ref.Reference;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.Downcalls;
import org.sunda.internal.Layouts;
import org.sunda.internal.Memory;
import org.sunda.internal.Owner;
import org.sunda.internal.Owner.Holding;
import org.sunda.internal.Wrappers;
import org.sunda.internal.upcall.Peers;

/**
 * One binding's native library, as its generated classes use it. They hold indices into {@code
 * cells}, the library's table. It is a record so that the JIT may treat its fields as constants.
 *
 * @param tiers a letter for each cell. It is a string since the JIT takes those of a constant one
 *     for constants too.
 * @param statics keeps what C++ has stored with no receiver
 */
public record Library(
    long[] cells, String tiers, Services services, NativeClass[] classes, Statics statics)
    implements Calls {
  // What a class can be besides ordinary; compiler/types/object.cpp has the same numbers.
  private static final long THREAD_BOUND = 1;
  private static final long INERT = 2;

  /**
   * Unpacks and loads the library beside {@code anchor}.
   *
   * @param version of what the generated code expects from this runtime
   */
  public static Library load(Class<?> anchor, String file, int version, long fingerprint) {
    Services services = NativeLibraries.open(anchor, file, version, fingerprint);
    long[] cells = services.cells();
    return new Library(
        cells, services.tiers(), services, new NativeClass[cells.length], new Statics());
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

  /**
   * Makes {@code wrapper} own a new object, and returns it; or null for a null address.
   *
   * @param slot its deleter, its size and its nature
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
    long nature = cells[slot + 2];
    Holding holding = nature == INERT ? Holding.INERT : Holding.ALONE;
    Owner owner =
        Wrappers.own(wrapper, adjusted, 1, holding, cells[slot], address, cells[slot + 1]);
    if (nature == THREAD_BOUND) {
      owner.bindToThread();
    }
    return wrapper;
  }

  public void ownArray(Object wrapper, long size, int allocator, int slot) {
    long each = cells[slot + 1];
    if (size < 0) {
      throw new IllegalArgumentException("size is negative: " + size);
    }
    if (!Elements.fitsInMemory(size, each)) {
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
    Owner copy =
        Owner.create(
            handle.getClass().getName(),
            Holding.ALONE,
            cells[slot],
            call(copier, self),
            null,
            size,
            false);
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
      finish();
      Reference.reachabilityFence(wrapper);
      Wrappers.view(wrapper, 0, 0, null);
    }
  }
}
