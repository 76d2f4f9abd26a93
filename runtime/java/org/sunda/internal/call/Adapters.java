package org.sunda.internal.call;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.memory.Native;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.ownership.Owner.Holding;
import org.sunda.internal.protocol.AdaptedStruct;
import org.sunda.internal.protocol.TextBlockStruct;

/**
 * Values that cross through an adapter, as those with {@code @StdVector} do. An adapter is made
 * from an address, a size and an owner, and gives those three back: see {@link AdaptedStruct}.
 */
public final class Adapters {
  /** Only the owners that these free are adapters' own, and so can be given to one again. */
  private static final Set<Long> DELETERS = ConcurrentHashMap.newKeySet();

  private Adapters() {}

  /** Returns the word for a pointer, a buffer, an array or a string that C++ has at an address. */
  public static long argument(
      Scratch scratch, Object value, long data, boolean isText, boolean isWritten, String name) {
    long size = data == 0 ? 0 : sizeOf(value, data, isText, name);
    long adapted = scratch.allocate(AdaptedStruct.BYTES);
    AdaptedStruct.setData(adapted, data);
    AdaptedStruct.setSize(adapted, size);
    AdaptedStruct.setOwner(adapted, ownerOf(value, data));
    AdaptedStruct.setDeleter(adapted, 0);
    if (isWritten) {
      scratch.after(() -> takeChange(value, adapted, data, size));
    }
    return adapted;
  }

  private static long sizeOf(Object value, long data, boolean isText, String name) {
    if (value instanceof Pointer pointer) {
      return isText ? Texts.lengthOf(pointer, data) : Lengths.toLimit(pointer, name);
    } else if (value instanceof Buffer buffer) {
      return buffer.remaining();
    }
    return value instanceof String ? 0 : Array.getLength(value);
  }

  private static long ownerOf(Object value, long data) {
    if (!Wrappers.isOwning(value)) {
      return value instanceof Pointer ? 0 : data;
    }
    Owner owner = Wrappers.owner(value);
    return DELETERS.contains(owner.deleter()) ? owner.handle() : data;
  }

  /** A pointer follows the elements to wherever they now are. An array can only stay. */
  private static void takeChange(Object value, long adapted, long data, long size) {
    long deleter = AdaptedStruct.deleter(adapted);
    if (AdaptedStruct.data(adapted) == data) {
      if (value instanceof Pointer pointer && AdaptedStruct.size(adapted) != size) {
        pointer.limit(Wrappers.position(pointer) + AdaptedStruct.size(adapted));
      }
    } else if (value instanceof Pointer pointer) {
      point(pointer, adapted);
    } else if (deleter != 0) {
      Native.call(deleter, AdaptedStruct.owner(adapted));
    }
  }

  private static void point(Pointer wrapper, long adapted) {
    long data = AdaptedStruct.data(adapted);
    long size = AdaptedStruct.size(adapted);
    long deleter = AdaptedStruct.deleter(adapted);
    if (deleter == 0) {
      Wrappers.view(wrapper, data, size, null);
      return;
    }
    DELETERS.add(deleter);
    long owner = AdaptedStruct.owner(adapted);
    Wrappers.own(wrapper, data, size, Holding.FOREIGN, deleter, owner, size * wrapper.sizeof());
  }

  /** Points the wrapper at a result, and frees the block that tells of it. Null if it is empty. */
  public static <T extends Pointer> T result(T wrapper, long adapted, Library library) {
    try {
      if (AdaptedStruct.data(adapted) != 0) {
        point(wrapper, adapted);
        return wrapper;
      }
      if (AdaptedStruct.deleter(adapted) != 0) {
        Native.call(AdaptedStruct.deleter(adapted), AdaptedStruct.owner(adapted));
      }
      return null;
    } finally {
      library.free(adapted);
    }
  }

  /** Copies the elements of a {@link TextBlockStruct}, and frees it. */
  public static <A> A array(Class<A> type, long block, Library library) {
    try {
      if (block == 0) {
        return null;
      }
      int length = Math.toIntExact(TextBlockStruct.length(block));
      Object array = Array.newInstance(type.getComponentType(), length);
      PrimitiveArrays.copyIn(block + TextBlockStruct.BYTES, array);
      return type.cast(array);
    } finally {
      library.free(block);
    }
  }
}
