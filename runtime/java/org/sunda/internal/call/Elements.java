package org.sunda.internal.call;

import java.lang.ref.Reference;
import java.util.List;
import java.util.NoSuchElementException;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.call.Shape.Kind;
import org.sunda.internal.call.Shape.Member;
import org.sunda.internal.call.Site.Use;
import org.sunda.internal.call.Watch.Origin;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.platform.Lists;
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
 * throws. A change that C++ makes by itself is in no log, so the view has a {@link Watch} too.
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
        // Threads may share a view. Each writes only one field, so their order does not matter.
        if (element != 0 && log.hasEnded(element, isCursor, checkedAt)) {
          hasEnded = true;
        } else {
          checkedAt = log.now();
        }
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

  /** Returns the record for a view of one element, or of what that owns. */
  public static Owner guard(Object container, long self, long element, Library library, int slot) {
    return guard(container, self, element, 1, Shape.of(container.getClass(), library, slot));
  }

  /** The same for {@code bytes} of elements, which end when the last of them does. */
  static Owner guard(Object container, long self, long first, long bytes, Shape shape) {
    List<Site> sites = SiteSearch.forElement(first, bytes).in(shape, self);
    return guard(container, self, first, bytes, shape, sites);
  }

  /** The same for the value in a node of a map, which needs no search. */
  public static Owner guardValue(
      Object container, long self, long value, Library library, int slot) {
    Shape shape = Shape.of(container.getClass(), library, slot);
    List<Site> sites = List.of();
    if (shape.members.length == 1 && shape.members[0].kind() != Kind.BASE) {
      Member nodes = shape.members[0];
      long entry = value - nodes.mappedOffset();
      sites = List.of(Site.of(nodes, self, entry, value, 1, Use.OBJECT));
    }
    return guard(container, self, value, 1, shape, sites);
  }

  private static Owner guard(
      Object container, long self, long first, long bytes, Shape shape, List<Site> sites) {
    Owner.Guard logged = new ElementGuard(self, first + bytes - 1, false);
    Watch outer = Views.watchOf(Wrappers.owner(container));
    if (outer != null) {
      Origin origin = outer.origin.under(logged);
      Watch watch = Watch.ofView(origin, outer.sitesAnd(sites), first, bytes, Use.OBJECT);
      if (watch != null) {
        return Owner.guarded(origin.record(), watch);
      }
    }
    Origin origin = new Origin(shape, self, Wrappers.owner(container)).under(logged);
    Watch watch = Watch.ofView(origin, sites, first, bytes, Use.OBJECT);
    return watch == null ? origin.record() : Owner.guarded(origin.record(), watch);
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
      root = roots.isEmpty() ? null : roots.get(0);
    }
    Owner record = Owner.guarded(root, new ElementGuard(self, element, false));
    Owner own = Wrappers.owner(iterator);
    Watch watch =
        own != null && own.guard() instanceof Watch cursor
            ? cursor.ofElement(SiteSearch.forElement(element, 1), record)
            : null;
    Reference.reachabilityFence(iterator);
    return watch == null ? record : Owner.guarded(record, watch);
  }

  /** Makes a new iterator borrow from its container. */
  public static <T> T iterator(T iterator, Object container) {
    long cursor = Args.address(iterator, "the iterator");
    ElementGuard guard = new ElementGuard(CursorHeadStruct.container(cursor), cursor, true);
    Wrappers.owner(iterator).borrowFrom(Owner.guarded(Lifetimes.recordOf(container), guard));
    return iterator;
  }

  /** Makes a container's new iterator end when C++ removes or moves its element. */
  public static <T> T watched(T iterator, Object container, Library library, int slot) {
    Constness.lend(iterator, container);
    Shape shape = Shape.of(container.getClass(), library, slot);
    long cursor = Args.address(iterator, "the iterator");
    long self = CursorHeadStruct.container(cursor);
    long element = CursorHeadStruct.element(cursor);
    // A library's own container may keep its elements in any way.
    if (element != 0 && shape.members.length == 1) {
      Member member = shape.members[0];
      List<Site> sites =
          shape.isStandard
              ? List.of(Site.of(member, self, element, element, 1, Use.ITERATOR))
              : new SiteSearch(element, 1, Use.POSITION).in(shape, self);
      Origin origin = new Origin(shape, self, Wrappers.owner(container));
      Views.guard(
          Wrappers.owner(iterator), Watch.ofPosition(origin, sites, cursor, Use.ITERATOR, null));
    }
    return iterator;
  }

  /**
   * Finds the vector that an iterator from a library's function is in, among the members of {@code
   * source}. The iterator then knows its end, as the vector's own do.
   */
  public static <T> T locate(T iterator, Object source, Class<?> type, Library library, int slot) {
    long cursor = Args.address(iterator, "the iterator");
    long element = CursorHeadStruct.element(cursor);
    if (element == 0 || CursorHeadStruct.container(cursor) != 0 || !Views.isUsable(source)) {
      return iterator;
    }
    Shape shape = Shape.of(type, library, slot);
    long object = Args.address(source, type, "the source");
    List<Site> sites = new SiteSearch(element, 1, Use.ITERATOR).in(shape, object);
    if (!sites.isEmpty() && Lists.last(sites).member.kind() == Kind.VECTOR) {
      Site site = Lists.last(sites);
      CursorHeadStruct.setContainer(cursor, site.object + site.member.offset());
      CursorHeadStruct.setElement(cursor, site.isEnd(element) ? 0 : element);
      Origin origin = new Origin(shape, object, Wrappers.owner(source));
      Views.guard(
          Wrappers.owner(iterator), Watch.ofPosition(origin, sites, cursor, Use.ITERATOR, null));
    }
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
  public static long change(Scratch scratch, Library library, long self) {
    long change = ChangeSetStruct.clear(scratch.allocate(ChangeSetStruct.BYTES));
    scratch.after(() -> apply(change, library, self));
    return change;
  }

  private static void apply(long change, Library library, long self) {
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
    if (ranges != 0) {
      library.free(ranges);
    }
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
