package org.sunda.internal.call;

import java.lang.invoke.VarHandle;
import java.util.function.LongPredicate;
import org.sunda.internal.call.Shape.Kind;
import org.sunda.internal.call.Shape.Member;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.platform.Host;

/**
 * Looks for a node of a map, set or list, starting from the container. So it never reads a node
 * that may have been erased.
 *
 * <p>A program may use an element while another thread, under a lock of the program's, adds and
 * erases others. So a link is followed only if its node is still in place after the link was read,
 * and a node is absent only if all the others were seen. Anything else is {@link #UNKNOWN}.
 */
final class NodeWalk {
  static final long ABSENT = 0;
  static final long UNKNOWN = -1;

  // In a node of a tree. Its header has the root for a parent.
  private static final long PARENT = 8;
  private static final long LEFT = 16;
  // Addresses that agree above these bits are in the same one of malloc's heaps.
  private static final int HEAP_BITS = 26;

  private final Member member;
  private final long object;
  private final long head;
  private final long count;
  private final LongPredicate isWanted;
  private long visited;
  private long route;

  NodeWalk(Member member, long object, LongPredicate isWanted) {
    this.member = member;
    this.object = object;
    this.head = object + member.offset();
    this.count = member.nodeCount(object);
    this.isWanted = isWanted;
    // The count must be no newer than any link.
    VarHandle.acquireFence();
  }

  /** Returns the turns from a tree's root to a node that is in it: a bit each, lowest first. */
  static long routeTo(long node, long header) {
    long turns = 0;
    for (int depth = 0; depth < Long.SIZE; depth++) {
      long parent = Memory.getLong(node + PARENT);
      if (parent == header || !canFollow(node, parent)) {
        break;
      }
      turns = turns << 1 | (Memory.getLong(parent + LEFT) == node ? 0 : 1);
      node = parent;
    }
    return turns;
  }

  /** Whether these turns from a tree's root pass the node. It is much quicker than a search. */
  static boolean isOnRoute(long wanted, long header, long turns) {
    long parent = header;
    long link = header + PARENT;
    long node = Memory.getLong(link);
    for (int depth = 0; node != wanted; depth++) {
      if (depth == Long.SIZE || !canFollow(parent, node)) {
        return false;
      }
      long branch = node + LEFT + ((turns >>> depth) & 1) * Long.BYTES;
      long child = Memory.getLong(branch);
      VarHandle.acquireFence();
      if (Memory.getLong(link) != node || Memory.getLong(node + PARENT) != parent) {
        return false;
      }
      parent = node;
      link = branch;
      node = child;
    }
    return true;
  }

  /**
   * Returns the node, {@link #ABSENT} or {@link #UNKNOWN}. A tree is searched along a route first,
   * and then ever further from its end. Rebalancing mostly moves a node only a little.
   */
  long find(long hint) {
    long root = head + PARENT;
    long found =
        member.kind() == Kind.TREE ? inTree(Memory.getLong(root), root, head, 0, hint) : inChain();
    return found == ABSENT && (visited != count || hasChanged()) ? UNKNOWN : found;
  }

  /** Returns the route to the node of a tree that was found. */
  long route() {
    return route;
  }

  long visited() {
    return visited;
  }

  private boolean hasChanged() {
    return member.nodeCount(object) != count;
  }

  private boolean isStillLinked(long link, long node) {
    VarHandle.acquireFence();
    return Memory.getLong(link) == node && !hasChanged();
  }

  /**
   * Whether a word could point at something that has pointers. What an allocator leaves seldom can.
   */
  static boolean isPlausible(long address) {
    return (address & (Long.BYTES - 1)) == 0 && address >>> 16 != 0 && address >>> 48 == 0;
  }

  /**
   * Whether a link that was read near {@code from} leads to memory. On Arm, a node that another
   * thread has just added may show before its own links do, and those are then whatever was there.
   */
  static boolean canFollow(long from, long link) {
    return isPlausible(link)
        && (Host.KEEPS_WRITE_ORDER
            || (from ^ link) >>> HEAP_BITS == 0
            || Probe.word(link, 0) != Probe.GONE);
  }

  /** Searches the subtree of {@code node}, which {@code parent} had at {@code link}. */
  private long inTree(long node, long link, long parent, int depth, long hint) {
    if (node == 0) {
      return ABSENT;
    }
    if (depth == Long.SIZE || !canFollow(parent, node) || ++visited > count) {
      return UNKNOWN;
    }
    if (isWanted.test(node)) {
      return node;
    }
    for (int attempt = 0; attempt < 2; attempt++) {
      long turn = (hint & 1) ^ attempt;
      long branch = node + LEFT + turn * Long.BYTES;
      long child = Memory.getLong(branch);
      if (!isStillLinked(link, node) || Memory.getLong(node + PARENT) != parent) {
        return UNKNOWN;
      }
      long found = inTree(child, branch, node, depth + 1, attempt == 0 ? hint >>> 1 : 0);
      if (found != ABSENT) {
        route = route << 1 | turn;
        return found;
      }
    }
    return ABSENT;
  }

  private long inChain() {
    long end = member.kind() == Kind.LIST ? head : 0;
    long link = head;
    long node = Memory.getLong(link);
    while (node != end) {
      if (!canFollow(link, node) || ++visited > count) {
        return UNKNOWN;
      }
      if (isWanted.test(node)) {
        return node;
      }
      long next = Memory.getLong(node);
      if (!isStillLinked(link, node)) {
        return UNKNOWN;
      }
      link = node;
      node = next;
    }
    return ABSENT;
  }
}
