package org.sunda.internal.call;

import java.lang.ref.Reference;
import java.util.List;
import java.util.NoSuchElementException;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.protocol.ChangeSetStruct;
import org.sunda.internal.protocol.ChangedRangeStruct;
import org.sunda.internal.protocol.CursorHeadStruct;

/**
 * Keeps views and iterators from outliving a container's elements. A {@code container} is a
 * wrapper, and {@code self} is its C++ object's address.
 *
 * <p>After {@code Item first = items.get(0); items.push_back(other);} the vector may have moved its
 * elements. The thunk of {@code push_back} reports the bytes that they left, and the container's
 * {@link ChangeLog} notes that. The guard of {@code first} finds its address there, so its next use
 * throws.
 */
public final class Elements {
  // Sizes below this are not worth asking the system about.
  private static final long MODEST_BYTES = 1L << 28;

  /** Valid while one element, or whichever one a cursor is at, is still in its place. */
  private static final class ElementGuard implements Owner.Guard {
    private final ChangeLog log;
    private final long address;
    private final boolean isCursor;
    private long checkedAt;
    private boolean hasEnded;

    ElementGuard(long self, long address, boolean isCursor) {
      this.log = ChangeLog.of(self);
      this.address = address;
      this.isCursor = isCursor;
      this.checkedAt = log.now();
    }

    @Override
    public String whyInvalid() {
      if (!hasEnded && !log.isUnchangedSince(checkedAt)) {
        long element = isCursor ? CursorHeadStruct.element(address) : address;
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
    return Owner.guarded(Wrappers.owner(container), new ElementGuard(self, element, false));
  }

  /**
   * Returns the record for a view of an element that an iterator gave. It outlives the iterator.
   */
  public static Owner guardThrough(Object iterator, long element) {
    long self = CursorHeadStruct.container(Args.address(iterator, "this"));
    Owner root = Wrappers.owner(iterator);
    // From the iterator's record to its guard's, and on to the container's.
    for (int step = 0; step < 2 && root != null; step++) {
      List<Owner> roots = root.roots();
      root = roots.isEmpty() ? null : roots.getFirst();
    }
    Reference.reachabilityFence(iterator);
    return Owner.guarded(root, new ElementGuard(self, element, false));
  }

  /** Makes a new iterator borrow from its container. */
  public static <T> T iterator(T iterator, Object container) {
    long cursor = Args.address(iterator, "the iterator");
    ElementGuard guard = new ElementGuard(CursorHeadStruct.container(cursor), cursor, true);
    Wrappers.owner(iterator).borrowFrom(Owner.guarded(Lifetimes.recordOf(container), guard));
    return iterator;
  }

  static boolean isAtEnd(Object iterator) {
    boolean isAtEnd = CursorHeadStruct.element(Args.address(iterator, "the iterator")) == 0;
    Reference.reachabilityFence(iterator);
    return isAtEnd;
  }

  /**
   * Returns a {@link ChangeSetStruct} for a mutator to fill in. It takes effect even if that
   * throws.
   */
  public static long change(Scratch scratch, long self) {
    long change = ChangeSetStruct.clear(scratch.allocate(ChangeSetStruct.BYTES));
    scratch.after(() -> apply(change, self));
    return change;
  }

  private static void apply(long change, long self) {
    boolean endsEverything = ChangeSetStruct.endsEverything(change) != 0;
    boolean endsIterators = ChangeSetStruct.endsIterators(change) != 0;
    long count = ChangeSetStruct.count(change);
    if (!endsEverything && !endsIterators && count == 0) {
      return;
    }
    ChangeLog log = ChangeLog.find(self);
    if (log != null && endsEverything) {
      log.empty();
    } else if (log != null && endsIterators) {
      log.endIterators();
    }
    long ranges = ChangeSetStruct.ranges(change);
    for (long i = 0; i < count; i++) {
      long range = ranges + i * ChangedRangeStruct.BYTES;
      long begin = ChangedRangeStruct.begin(range);
      long end = ChangedRangeStruct.end(range);
      if (ChangedRangeStruct.isOverwritten(range) != 0) {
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
