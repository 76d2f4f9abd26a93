package org.sunda.internal.call;

import java.lang.invoke.VarHandle;
import java.util.function.LongPredicate;
import org.sunda.internal.call.Shape.Kind;
import org.sunda.internal.call.Shape.Member;

/**
 * Looks for a node of a map, set or list, starting from the container. So it never reads a node
 * that may have been erased.
 *
 * <p>A program may use an element while another thread, under a lock of the program's, adds and
 * erases others. So a link is followed only if its node is still in place after the link was read,
 * and a node is absent only if all the others were seen. Anything else is {@link #UNKNOWN}. The
 * node may even have been erased and put back in between, so no read trusts the link that led to
 * it.
 */
final class NodeWalk {
  static final long ABSENT = 0;
  static final long UNKNOWN = -1;

  // In a node of a tree. Its header has the root for a parent.
  private static final long PARENT = 8;
  private static final long LEFT = 16;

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
  static long routeTo(Member tree, long object, long node) {
    long turns = 0;
    for (int depth = 0; depth < Long.SIZE; depth++) {
      long parent = tree.link(object, node + PARENT);
      if (parent == object + tree.offset() || !isPlausible(parent)) {
        break;
      }
      turns = turns << 1 | (tree.link(node, parent + LEFT) == node ? 0 : 1);
      node = parent;
    }
    return turns;
  }

  /** Whether these turns from a tree's root pass the node. It is much quicker than a search. */
  static boolean isOnRoute(Member tree, long object, long wanted, long turns) {
    long parent = object + tree.offset();
    long link = parent + PARENT;
    long node = tree.link(parent, link);
    for (int depth = 0; node != wanted; depth++) {
      if (depth == Long.SIZE || !isPlausible(node)) {
        return false;
      }
      long branch = node + LEFT + ((turns >>> depth) & 1) * Long.BYTES;
      long child = tree.link(parent, branch);
      VarHandle.acquireFence();
      if (child == Probe.GONE
          || tree.link(link, link) != node
          || tree.link(node, node + PARENT) != parent) {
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
        member.kind() == Kind.TREE
            ? inTree(member.link(head, root), root, head, 0, hint)
            : inChain();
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
    return member.link(link, link) == node && !hasChanged();
  }

  /**
   * Whether a word could point at something that has pointers. What an allocator leaves seldom can.
   */
  static boolean isPlausible(long address) {
    return (address & (Long.BYTES - 1)) == 0 && address >>> 16 != 0 && address >>> 48 == 0;
  }

  /** Searches the subtree of {@code node}, which {@code parent} had at {@code link}. */
  private long inTree(long node, long link, long parent, int depth, long hint) {
    if (node == 0) {
      return ABSENT;
    }
    if (depth == Long.SIZE
        || !isPlausible(node)
        || ++visited > count
        || member.link(parent, node + PARENT) != parent) {
      return UNKNOWN;
    }
    if (isWanted.test(node)) {
      return node;
    }
    for (int attempt = 0; attempt < 2; attempt++) {
      long turn = (hint & 1) ^ attempt;
      long branch = node + LEFT + turn * Long.BYTES;
      long child = member.link(node, branch);
      if (!isStillLinked(link, node) || member.link(node, node + PARENT) != parent) {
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
    long node = member.link(head, link);
    while (node != end) {
      long next = isPlausible(node) ? member.link(link, node) : Probe.GONE;
      if (next == Probe.GONE || ++visited > count || !isStillLinked(link, node)) {
        return UNKNOWN;
      }
      if (isWanted.test(node)) {
        return node;
      }
      link = node;
      node = next;
    }
    return ABSENT;
  }
}
