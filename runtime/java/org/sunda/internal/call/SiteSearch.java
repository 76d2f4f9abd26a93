package org.sunda.internal.call;

import java.util.ArrayList;
import java.util.List;
import org.sunda.internal.call.Shape.Kind;
import org.sunda.internal.call.Shape.Member;
import org.sunda.internal.call.Site.Use;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.platform.Lists;

/**
 * Finds an address in the memory that an object owns. The text of {@code names[2].c_str()} is at
 * two sites: the third element of the vector, and the characters of that string.
 */
final class SiteSearch {
  private static final int MOST_DEPTH = 16;

  final long target;
  final long size;
  final Use use;
  // Innermost first.
  private final List<Site> sites = new ArrayList<>(2);
  private long steps;
  // The most that it may take, if the shared allowance is not to be asked.
  private long mostSteps = Long.MAX_VALUE;
  private boolean isIncomplete;
  private boolean isForElement;
  private boolean isShallow;
  private boolean hasSeenEmptyPointer;
  // What is shared does not depend on where it was found, so the sites outside it are left out.
  private boolean isShared;

  SiteSearch(long target, long size, Use use) {
    this.target = target;
    this.size = Math.max(1, size);
    this.use = use;
  }

  /** Looks for whole elements, which may be optionals but are not the values of any. */
  static SiteSearch forElement(long first, long bytes) {
    SiteSearch search = new SiteSearch(first, bytes, Use.OBJECT);
    search.isForElement = true;
    return search;
  }

  /** Returns the sites, outermost first. There are none if the address was not found. */
  List<Site> in(Shape shape, long object) {
    inObject(shape, object, 0, false);
    Effort.spend(steps);
    return Lists.reversed(sites);
  }

  /** Like {@link #in}, but it goes through no container. */
  List<Site> directlyIn(Shape shape, long object) {
    mostSteps = 0;
    inObject(shape, object, 0, false);
    return Lists.reversed(sites);
  }

  /** Like {@link #in}, for an address that is in this element, or in what that owns. */
  List<Site> inElement(Member member, long object, long element) {
    mostSteps = Effort.FREE_STEPS;
    tryElement(member, object, element, 0, false);
    return Lists.reversed(sites);
  }

  /** Looks only at the pointers in the elements of one member, and follows none of them. */
  List<Site> amongPointersOf(Member member, long object) {
    isShallow = true;
    isBehind(member, object, 0, false);
    Effort.spend(steps);
    return Lists.reversed(sites);
  }

  boolean hasSeenEmptyPointer() {
    return hasSeenEmptyPointer;
  }

  /** Whether some of what the object owns was not looked at. */
  boolean isIncomplete() {
    return isIncomplete;
  }

  private boolean isIn(long start, long bytes) {
    return target >= start && target < start + bytes;
  }

  private boolean inObject(Shape shape, long object, int depth, boolean isUnderLock) {
    return inObject(shape, object, depth, isUnderLock, isUnderLock || shape.hasLock);
  }

  /**
   * @param isUnderLock whether another thread may be freeing the object
   * @param isLocked whether one may be changing its members
   */
  private boolean inObject(
      Shape shape, long object, int depth, boolean isUnderLock, boolean isLocked) {
    for (Member member : shape.members) {
      if (isDirectlyIn(member, object, depth, isUnderLock, isLocked)) {
        return true;
      }
    }
    if (shape.members.length == 0 || isShallow || isIn(object, shape.size)) {
      return false;
    }
    // Without the object's own lock, only its own small blocks are safe to go through.
    isIncomplete |= isLocked || depth >= MOST_DEPTH;
    if (isUnderLock || depth >= MOST_DEPTH) {
      return false;
    }
    // Nodes are the slowest to go through, so they come last.
    for (Member member : shape.members) {
      if (!member.kind().hasNodes() && isBehind(member, object, depth, isLocked)) {
        return true;
      }
    }
    for (Member member : shape.members) {
      if (member.kind().hasNodes() && isInNodes(member, object, depth, isLocked)) {
        return true;
      }
    }
    return false;
  }

  /** Tries what the member's own words can tell. */
  private boolean isDirectlyIn(
      Member member, long object, int depth, boolean isUnderLock, boolean isLocked) {
    long start = member.kind() == Kind.CHOICE ? object + member.offset() : member.word(object, 0);
    switch (member.kind()) {
      case VECTOR, STRING, BLOCK -> {
        boolean isVector = member.kind() == Kind.VECTOR;
        long used = isVector ? member.word(object, 1) - start : Site.lengthOf(member, object);
        long element = target - Math.floorMod(target - start, member.stride());
        if (start != 0 && isIn(start, used)) {
          return tryElement(member, object, element, depth, isLocked);
        }
        // The end of the elements, or a vector's spare room.
        boolean isBeyond =
            isVector
                ? isIn(start, member.word(object, 2) - start + 1)
                : member.kind() == Kind.BLOCK && target == start + used;
        return start != 0 && isBeyond && add(member, object, element);
      }
      case UNIQUE, SHARED -> {
        // A derived class may start before its base.
        boolean overlaps = target < start + member.stride() && start < target + size;
        boolean isUsable =
            member.kind() == Kind.UNIQUE || (!isLocked && member.element().observe != 0);
        hasSeenEmptyPointer |= start == 0;
        if (start == 0 || !overlaps || !isUsable) {
          return false;
        }
        return tryElement(member, object, start, depth, isLocked) || add(member, object, start);
      }
      case CHOICE -> {
        // The optional itself has the same address as its value, but is larger.
        boolean fits = target >= start && target + size <= start + member.element().size;
        return fits
            && !use.moves()
            && !isForElement
            && member.isChosen(object)
            && tryElement(member, object, start, depth, isLocked);
      }
      case BASE -> {
        // Its parts are the object's own, so they are searched whole, and it is no site itself.
        return !isUnderLock
            && NodeWalk.isPlausible(start)
            && inObject(member.element(), member.base(object), depth + 1, false, isLocked);
      }
      case DEQUE -> {
        boolean isEnd = use.moves() && target == member.word(object, Site.DEQUE_FINISH);
        return isEnd && add(member, object, target);
      }
      default -> {
        boolean isEnd = use == Use.ITERATOR && target == object + member.offset();
        return isEnd && add(member, object, target + member.valueOffset());
      }
    }
  }

  /** Goes through the elements of a member that has no nodes. */
  private boolean isBehind(Member member, long object, int depth, boolean isLocked) {
    if (member.kind() == Kind.DEQUE) {
      return isInDeque(member, object, depth, isLocked);
    } else if (member.kind() == Kind.BASE || member.element().members.length == 0) {
      return false;
    } else if (member.kind() == Kind.CHOICE) {
      return member.isChosen(object)
          && tryElement(member, object, object + member.offset(), depth, isLocked);
    }
    long start = member.word(object, 0);
    long bytes =
        switch (member.kind()) {
          case VECTOR -> member.word(object, 1) - start;
          case UNIQUE -> member.stride();
          case SHARED -> isLocked || member.element().observe == 0 ? 0 : member.stride();
          // A block's length may be more than it has objects.
          default -> 0;
        };
    // A callback may come here while C++ is destroying the object.
    boolean isSound =
        bytes >= 0
            && (!isLocked || bytes <= Probe.SMALL_BLOCK_BYTES)
            && NodeWalk.isPlausible(start);
    isIncomplete |= !isSound && start != 0;
    if (!isSound || !canAfford(bytes / member.stride())) {
      return false;
    }
    Shape elements = member.elementIn(object);
    for (long element = start; element < start + bytes; element += member.stride()) {
      if (member.word(object, 0) != start) {
        isIncomplete = true;
        return false;
      }
      if (isSurelyNotIn(elements, element)) {
        steps++;
      } else if (tryElement(member, object, element, depth, isLocked)) {
        return true;
      }
    }
    return false;
  }

  private boolean isInNodes(Member member, long object, int depth, boolean isLocked) {
    long inset = member.valueOffset();
    long likely = member.nodeCount(object) > Effort.FREE_STEPS ? likelyNode(member, object) : 0;
    if (likely != 0 && tryElement(member, object, likely + inset, depth, isLocked)) {
      return true;
    }
    if ((isLocked && member.stride() > Probe.SMALL_BLOCK_BYTES)
        || !canAfford(member.nodeCount(object))) {
      return false;
    }
    NodeWalk walk =
        new NodeWalk(
            member,
            object,
            node ->
                use.moves() && node == target
                    ? add(member, object, node + inset)
                    : tryElement(member, object, node + inset, depth, isLocked));
    long found = walk.find(0);
    isIncomplete |= found == NodeWalk.UNKNOWN;
    return !sites.isEmpty();
  }

  /** Returns the node of a long container that the target is in, if that needs no walk; or zero. */
  private long likelyNode(Member member, long object) {
    if (member.kind() == Kind.LIST) {
      long last = member.word(object, 1);
      long node =
          isIn(last + member.valueOffset(), member.stride()) ? last : member.word(object, 0);
      return isIn(node + member.valueOffset(), member.stride()) ? node : 0;
    }
    long node = target - member.mappedOffset() - member.valueOffset();
    boolean mayBeValue =
        member.kind() == Kind.HASHED && use == Use.OBJECT && size <= member.stride();
    return mayBeValue && NodeProof.isInTable(member, object, node) ? node : 0;
  }

  private boolean isInDeque(Member deque, long object, int depth, boolean isLocked) {
    long blocks = Site.blockCount(deque, object);
    if (!NodeWalk.isPlausible(deque.word(object, 0)) || !canAfford(blocks)) {
      return false;
    }
    steps += blocks;
    long found = Site.findInDeque(deque, object, target);
    if (found > 0) {
      return tryElement(deque, object, found, depth, isLocked);
    }
    isIncomplete |= found == NodeWalk.UNKNOWN;
    long bytes = Site.blockBytes(deque, object);
    if (found == NodeWalk.UNKNOWN
        || isLocked
        || deque.element().members.length == 0
        || !canAfford((blocks - 1) * (bytes / deque.stride()))) {
      return false;
    }
    long first = deque.word(object, Site.DEQUE_START + Site.DEQUE_SLOT);
    for (long i = 0; i < blocks; i++) {
      long block = Memory.getLong(first + i * Long.BYTES);
      long begin = i == 0 ? deque.word(object, Site.DEQUE_START) : block;
      long end = i == blocks - 1 ? deque.word(object, Site.DEQUE_FINISH) : block + bytes;
      // Another thread may be adding or removing a block.
      if (begin < block || end > block + bytes) {
        isIncomplete = true;
        return false;
      }
      for (long element = begin; element < end; element += deque.stride()) {
        if (tryElement(deque, object, element, depth, false)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean canAfford(long more) {
    boolean isAffordable = steps + more <= mostSteps && Effort.allows(steps + more);
    isIncomplete |= !isAffordable;
    return isAffordable;
  }

  /** Quickly rules out an element that is only a string, or a pointer to what owns nothing. */
  private boolean isSurelyNotIn(Shape shape, long element) {
    if (shape.members.length != 1 || isIn(element, shape.size)) {
      return false;
    }
    Member only = shape.members[0];
    boolean isPointer =
        only.kind() == Kind.UNIQUE && (isShallow || only.element().members.length == 0);
    if (!isPointer && only.kind() != Kind.STRING) {
      return false;
    }
    long start = only.word(element, 0);
    isIncomplete |= start == Probe.GONE;
    return start != 0 && (target + size <= start || target >= start + Site.lengthOf(only, element));
  }

  private boolean tryElement(
      Member member, long object, long element, int depth, boolean isLocked) {
    steps++;
    // Past a block's objects, its memory may not have been given a value.
    boolean isOwned =
        member.kind() != Kind.BLOCK
            && inObject(member.elementIn(object), element, depth + 1, isLocked);
    return (isOwned || isIn(element, member.stride())) && add(member, object, element);
  }

  private boolean add(Member member, long object, long element) {
    if (!isShared) {
      sites.add(
          sites.isEmpty()
              ? Site.of(member, object, element, target, size, use)
              : Site.of(member, object, element, element, member.stride(), Use.OBJECT));
    }
    isShared |= member.kind() == Kind.SHARED;
    return true;
  }
}
