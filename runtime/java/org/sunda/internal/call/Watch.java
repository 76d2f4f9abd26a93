package org.sunda.internal.call;

import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.sunda.internal.call.Shape.Kind;
import org.sunda.internal.call.Site.Use;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.platform.Host;
import org.sunda.internal.platform.Lists;
import org.sunda.internal.protocol.NativeRuntime;

/**
 * Ends a view or an iterator once C++ has moved or freed what it points into. It has the {@link
 * Site}s that lead there from some object, and tests them on each use, outermost first.
 *
 * <p>What an element owns outlives a move of that element: the object of a {@code unique_ptr} stays
 * put while its vector grows. So when such a site fails, the address is looked for again.
 */
final class Watch implements Owner.Guard {
  /** A view that is deeper than this is not watched, so that walking a long chain stays cheap. */
  private static final int MOST_SITES = 16;

  private static final int QUICK_LOOKS = 4;
  private static final int MOST_LOOKS = 100;
  private static final long PAUSE_NANOS = 1_000_000;

  /** The object that the sites lead from, and the record that it lasts as long as. */
  record Origin(Shape shape, long object, Owner record) {
    /** Returns the same, for a view that has one more guard. */
    Origin under(Owner.Guard guard) {
      return new Origin(shape, object, Owner.guarded(record, guard));
    }
  }

  final Origin origin;
  // Where an iterator has its pointer; zero for a view, whose address is fixed.
  private final long position;
  private final long size;
  private final Use use;
  // Of the same iterator's next pointer.
  private final Watch next;
  private long address;
  private long stamp;
  private volatile List<Site> sites;
  private String ending;
  // Whether another thread was ever seen to change the container.
  private boolean isContended;

  private Watch(
      Origin origin,
      List<Site> sites,
      long position,
      long address,
      long size,
      Use use,
      Watch next) {
    this.origin = origin;
    this.position = position;
    this.address = address;
    this.size = size;
    this.use = use;
    this.next = next;
    this.stamp = position == 0 ? 0 : Lists.last(sites).stamp();
    this.sites = sites;
  }

  /** Returns the watch of a view that is at these sites, or null if there are none. */
  static Watch ofView(Origin origin, List<Site> sites, long address, long size, Use use) {
    return sites.isEmpty() || sites.size() > MOST_SITES
        ? null
        : new Watch(origin, sites, 0, address, size, use, null);
  }

  /** Returns the watch of the pointer at {@code position}, or {@code next} if it is at no sites. */
  static Watch ofPosition(Origin origin, List<Site> sites, long position, Use use, Watch next) {
    return sites.isEmpty()
        ? next
        : new Watch(origin, sites, position, Memory.getLong(position), 1, use, next);
  }

  boolean isOfIterator() {
    return position != 0;
  }

  /** Returns this view's sites, followed by some that start at the view. */
  List<Site> sitesAnd(List<Site> further) {
    return joined(sites, further);
  }

  private static List<Site> joined(List<Site> outer, List<Site> inner) {
    if (inner.isEmpty() || outer.isEmpty() || inner.get(0).member.kind() == Kind.SHARED) {
      return inner;
    }
    List<Site> all = new ArrayList<>(outer);
    all.addAll(inner);
    return all;
  }

  /** Whether an address is in this view, or in the element that it is in. */
  boolean covers(long other) {
    List<Site> known = sites;
    Site last = known.isEmpty() ? null : Lists.last(known);
    return (other >= address && other < address + size)
        || (last != null && other >= last.element && other < last.element + last.member.stride());
  }

  boolean isAtEnd() {
    List<Site> known = sites;
    return !known.isEmpty() && Lists.last(known).isEnd(Memory.getLong(position));
  }

  /**
   * Returns the watch of something in the element that this iterator is at, or null.
   *
   * @param record what the view depends on besides
   */
  Watch ofElement(SiteSearch search, Owner record) {
    List<Site> all = sitesInElement(search);
    if (!all.isEmpty()) {
      Origin from = new Origin(origin.shape(), origin.object(), record);
      return ofView(from, all, search.target, search.size, search.use);
    }
    return next == null ? null : next.ofElement(search, record);
  }

  /** Returns the sites of something in the element that this pointer is at, if it is there. */
  List<Site> sitesInElement(SiteSearch search) {
    List<Site> known = sites;
    long now = Memory.getLong(position);
    if (known.isEmpty() || now == 0 || isAtEnd()) {
      return List.of();
    }
    Site last = Lists.last(known);
    List<Site> inner = search.inElement(last.member, last.object, last.elementAt(now));
    return joined(known.subList(0, known.size() - 1), inner);
  }

  /** Whether this pointer, now that it has another value, is still in the same container. */
  boolean isInSameContainer(long now) {
    List<Site> known = sites;
    return !known.isEmpty() && Lists.last(known).reaches(now);
  }

  @Override
  public String whyInvalid() {
    if (ending == null) {
      String found = check();
      if (found != null && !Host.KEEPS_WRITE_ORDER) {
        // That may have been part of another thread's change, seen out of order.
        NativeRuntime.fenceAllThreads();
        found = check();
      }
      if (found != null) {
        ending = found;
      }
    }
    return ending == null && next != null ? next.whyInvalid() : ending;
  }

  private String check() {
    List<Site> known = sites;
    long now = position == 0 ? address : Memory.getLong(position);
    if (now == 0) {
      return null;
    }
    for (int i = 0, last = known.size() - 1; i <= last; i++) {
      Site site = known.get(i);
      if (now == address && site.isSuperseded()) {
        return describe(site);
      }
      if (site.holds(i == last ? now : site.element)) {
        continue;
      }
      int pointer = site.member.kind() == Kind.UNIQUE ? i : i + 1;
      if (isPointerInSequence(known, pointer) && isStillInSequence(known, pointer)) {
        i = pointer;
      } else {
        return survives(known, i, now) ? null : describe(site);
      }
    }
    if (position != 0 && !known.isEmpty()) {
      address = now;
      stamp = Lists.last(known).stamp();
    }
    return null;
  }

  private static boolean isPointerInSequence(List<Site> known, int index) {
    return index > 0
        && index < known.size()
        && known.get(index).member.kind() == Kind.UNIQUE
        && known.get(index - 1).member.kind().isSequence();
  }

  /**
   * Looks for a unique pointer that has left its place in a vector or deque. Another thread may be
   * moving it, which is no mistake. It is then in no element for a moment, and one is empty.
   */
  private boolean isStillInSequence(List<Site> known, int index) {
    Site sequence = known.get(index - 1);
    Site pointer = known.get(index);
    if (pointer.isSuperseded()) {
      return false;
    }
    if (origin.shape().hasLock && sequence.isLargeVector()) {
      return true;
    }
    for (int misses = 0; misses < MOST_LOOKS; misses++) {
      long before = sequence.stamp();
      VarHandle.acquireFence();
      SiteSearch search = SiteSearch.forElement(pointer.element, 1);
      List<Site> found = search.amongPointersOf(sequence.member, sequence.object);
      VarHandle.acquireFence();
      boolean isUnsteady = sequence.stamp() != before;
      isContended |= isUnsteady;
      if (found.size() >= 2 && found.get(1).isLike(pointer)) {
        List<Site> mended = new ArrayList<>(known);
        mended.set(index - 1, found.get(0));
        mended.set(index, found.get(1));
        sites = mended;
        return true;
      }
      if (isUnsteady || search.isIncomplete() || (isContended && search.hasSeenEmptyPointer())) {
        return true;
      }
      if (misses >= QUICK_LOOKS && !search.hasSeenEmptyPointer()) {
        break;
      } else if (misses >= QUICK_LOOKS) {
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    }
    return false;
  }

  /** Whether the address is valid although the site at {@code failed} no longer holds. */
  private boolean survives(List<Site> known, int failed, long now) {
    Site innermost = Lists.last(known);
    Site site = known.get(failed);
    Kind kind = site.member.kind();
    if (site == innermost && now != address && site.stamp() == stamp) {
      // The container is as it was, so the iterator has gone to another by itself.
      sites = new SiteSearch(now, size, use).in(origin.shape(), origin.object());
      address = now;
      stamp = sites.isEmpty() ? 0 : Lists.last(sites).stamp();
      return true;
    }
    // A buffer or node that turns up in another member is more likely reused than moved.
    if (kind == Kind.SHARED || (site == innermost && kind != Kind.UNIQUE)) {
      return false;
    }
    if (now == address && known.stream().anyMatch(Site::isSuperseded)) {
      return false;
    }
    SiteSearch search = new SiteSearch(now, size, use);
    List<Site> found = search.in(origin.shape(), origin.object());
    if (!found.isEmpty()) {
      if (!Lists.last(found).isLike(innermost)) {
        return false;
      }
      sites = found;
      return true;
    }
    boolean mayHaveMoved =
        kind.isSequence() || (failed > 0 && known.get(failed - 1).member.kind().isSequence());
    // No search beside a lock is complete, but that of a sequence's pointers allowed for threads.
    boolean isSettled = origin.shape().hasLock && innermost.member.kind() == Kind.UNIQUE;
    return mayHaveMoved && !isSettled && search.isIncomplete();
  }

  private String describe(Site site) {
    if (position != 0) {
      return "is stale: its container has changed since";
    }
    return switch (site.member.kind()) {
      case STRING -> "points into a string that has since been changed. Get it again";
      case UNIQUE, SHARED, CHOICE ->
          "points at a value that has been reset or replaced. Get it again";
      default -> "is in an element that its container has since moved or removed";
    };
  }
}
