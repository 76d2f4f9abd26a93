package org.bytedeco.javacpp;

import java.lang.ref.Reference;
import org.sunda.internal.memory.Memory;

/** Pointers stored in native memory, which the holder of that memory keeps reachable. */
final class StoredPointers {
  private StoredPointers() {}

  static void put(Pointer holder, long slot, Pointer p) {
    holder.requireWritable("this");
    Memory.putLong(slot, addressOf(p));
    if (p != null || holder.owner != null) {
      holder.ensureOwner().keep(slot, p);
    }
    Reference.reachabilityFence(holder);
  }

  /** Returns a view, which shares the lifetime of what was put there if that is still the value. */
  static <P extends Pointer> P get(Pointer holder, long slot, Class<P> type) {
    long address = Memory.getLong(slot);
    Reference.reachabilityFence(holder);
    if (address == 0) {
      return null;
    }
    P view = Casts.cast(type, null);
    view.view(address, 0, null);
    if (holder.owner != null
        && holder.owner.kept(slot) instanceof Pointer source
        && source.owner != null
        && address == source.address + source.position
        && source.owner.isLive()) {
      view.owner = source.owner;
      view.inBlock = source.inBlock;
    }
    return view;
  }

  // As in JavaCPP, p goes as a void*, whose position counts in bytes.
  private static long addressOf(Pointer p) {
    long base = PointerInternals.ACCESS.baseOrNull(p, "p");
    return base == 0 ? 0 : p.address() + p.position;
  }
}
