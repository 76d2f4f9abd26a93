package org.sunda.internal.call;

import java.lang.ref.Reference;
import java.util.List;
import java.util.NoSuchElementException;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.Memory;
import org.sunda.internal.Owner;
import org.sunda.internal.Wrappers;

/**
 * Keeps views and iterators from outliving a container's elements. A {@code container} is a
 * wrapper, and {@code self} is its C++ object's address.
 */
public final class Elements {
  // The layout of sunda::Change.
  private static final long ENDS_ITERATORS = 1;
  private static final long ENDS_EVERYTHING = 2;
  private static final long COUNT = Long.BYTES;
  private static final long RANGES = 2L * Long.BYTES;
  private static final long RANGE_BYTES = 3L * Long.BYTES;
  // Where a sunda::Cursor has its container. Its element comes first.
  private static final long CURSOR_CONTAINER = Long.BYTES;
  // Sizes below this are not worth asking the system about.
  private static final long MODEST_BYTES = 1L << 28;

  /** Watches one element, or whichever one a cursor is at. */
  private static final class Watch implements Owner.Guard {
    private final ChangeLog log;
    private final long address;
    private final boolean isCursor;
    private long checkedAt;
    private boolean hasEnded;

    Watch(long self, long address, boolean isCursor) {
      this.log = ChangeLog.of(self);
      this.address = address;
      this.isCursor = isCursor;
      this.checkedAt = log.now();
    }

    @Override
    public String whyInvalid() {
      if (!hasEnded && !log.isUnchangedSince(checkedAt)) {
        long element = isCursor ? Memory.getLong(address) : address;
        hasEnded = element != 0 && log.hasEnded(element, isCursor, checkedAt);
        checkedAt = log.now();
      }
      if (!hasEnded) {
        return null;
      }
      return isCursor
          ? "is stale: its container has changed since"
          : "is in an element that its container has since moved or removed";
    }
  }

  private Elements() {}

  /** Returns the record for a view of one element. */
  public static Owner guard(Object container, long self, long element) {
    return Owner.guarded(Wrappers.owner(container), new Watch(self, element, false));
  }

  /**
   * Returns the record for a view of an element that an iterator gave. It outlives the iterator.
   */
  public static Owner guardThrough(Object iterator, long element) {
    long self = Memory.getLong(Args.address(iterator, "this") + CURSOR_CONTAINER);
    Owner root = Wrappers.owner(iterator);
    // From the iterator's record to its guard's, and on to the container's.
    for (int step = 0; step < 2 && root != null; step++) {
      List<Owner> roots = root.roots();
      root = roots.isEmpty() ? null : roots.getFirst();
    }
    Reference.reachabilityFence(iterator);
    return Owner.guarded(root, new Watch(self, element, false));
  }

  /** Ties a new iterator to its container. */
  public static <T> T iterator(T iterator, Object container) {
    long cursor = Args.address(iterator, "the iterator");
    Watch watch = new Watch(Memory.getLong(cursor + CURSOR_CONTAINER), cursor, true);
    Wrappers.owner(iterator).borrowFrom(Owner.guarded(Lifetimes.recordOf(container), watch));
    return iterator;
  }

  static boolean isAtEnd(Object iterator) {
    boolean isAtEnd = Memory.getLong(Args.address(iterator, "the iterator")) == 0;
    Reference.reachabilityFence(iterator);
    return isAtEnd;
  }

  /**
   * Returns a {@code sunda::Change} for a mutator to fill in. It takes effect even if that throws.
   */
  public static long change(Scratch scratch, long self) {
    long change = scratch.words(0, 0, 0);
    scratch.after(() -> apply(change, self));
    return change;
  }

  private static void apply(long change, long self) {
    long flags = Memory.getLong(change);
    long count = Memory.getLong(change + COUNT);
    if (flags == 0 && count == 0) {
      return;
    }
    ChangeLog log = ChangeLog.find(self);
    if (log != null && (flags & ENDS_EVERYTHING) != 0) {
      log.empty();
    } else if (log != null && (flags & ENDS_ITERATORS) != 0) {
      log.endIterators();
    }
    long ranges = Memory.getLong(change + RANGES);
    for (long range = ranges; range < ranges + count * RANGE_BYTES; range += RANGE_BYTES) {
      long begin = Memory.getLong(range);
      long end = Memory.getLong(range + Long.BYTES);
      if (Memory.getLong(range + 2 * Long.BYTES) != 0) {
        ChangeLog.emptyAllBetween(begin, end);
      } else if (log != null) {
        log.vacate(begin, end);
      }
    }
    Memory.free(ranges);
  }

  /**
   * Refuses a size that cannot fit, since the system would grant it piece by piece and then kill
   * the process.
   */
  public static long size(long size, long elementBytes) {
    if (size < 0) {
      throw new IllegalArgumentException("The size is negative: " + size);
    }
    if (!fitsInMemory(size, Math.max(1, elementBytes))) {
      throw new IllegalArgumentException(
          "The size is too large: " + size + " elements do not fit in this machine's memory");
    }
    return size;
  }

  static boolean fitsInMemory(long size, long each) {
    return size <= MODEST_BYTES / each || size <= Pointer.totalPhysicalBytes() / each;
  }

  /** Returns a container's size as the length of an array. */
  public static int length(long size) {
    return Math.toIntExact(size);
  }

  /** Returns the size of a container that has a first and a last element. */
  public static long requireAny(long size) {
    if (size == 0) {
      throw new NoSuchElementException("The container is empty");
    }
    return size;
  }

  public static void requireLength(long length, long size) {
    if (length != size) {
      throw new IllegalArgumentException("Expected " + size + " values, but got " + length);
    }
  }
}
