package org.sunda.internal.call;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.ownership.Owner;

/**
 * Which view was got from which, so that an {@code invalidates} rule can end the nodes that a
 * document deletes. It goes by address, since each call makes a new wrapper.
 *
 * <p>After {@code a = doc.FirstChild(); b = a.NextSibling(); c = a.FirstChild();} both {@code a}
 * and {@code b} are under the document, and {@code c} is under {@code a}. So {@code
 * doc.DeleteNode(a)} ends {@code a} and {@code c}, and {@code doc.Clear()} ends all three.
 */
final class Lineage {
  enum Kinship {
    UNDER,
    BESIDE,
    /** Somewhere under the topmost node. */
    ELSEWHERE
  }

  /** A node that is deeper goes under the topmost, so that a long chain is cheap to check. */
  private static final int MOST_DEPTH = 64;

  private static final Map<Long, Entry> NODES = new ConcurrentHashMap<>();
  private static final ReferenceQueue<Node> UNVIEWED = new ReferenceQueue<>();

  /** A node's parent, as it was when it had been emptied so many times. */
  private record Link(Node parent, int emptyings) {}

  /** One object. Only its views, and the nodes under it, refer to it. */
  private static final class Node {
    // What the object lasts no longer than, or null.
    final Owner record;
    volatile Link link;
    volatile int emptyings;
    volatile boolean isDeleted;

    Node(Owner record) {
      this.record = record;
    }

    Node parent() {
      Link known = link;
      return known == null ? null : known.parent;
    }

    Node top() {
      Node top = this;
      for (Node above = parent(); above != null; above = above.parent()) {
        top = above;
      }
      return top;
    }

    /** Does nothing if that would make a cycle. */
    void putUnder(Node parent) {
      int depth = 0;
      for (Node above = parent; above != null; above = above.parent(), depth++) {
        if (above == this) {
          return;
        }
      }
      Node chosen = depth < MOST_DEPTH ? parent : parent.top();
      link = new Link(chosen, chosen.emptyings);
    }

    boolean hasEnded() {
      Node node = this;
      for (Link up = link; up != null && !node.isDeleted; up = node.link) {
        if (up.emptyings != up.parent.emptyings) {
          return true;
        }
        node = up.parent;
      }
      return node.isDeleted;
    }
  }

  /** The guard of a view of {@code size} bytes at {@code address}, over the record that it had. */
  record Tie(Node node, long address, long size, Owner record) implements Owner.Guard {
    boolean covers(long other) {
      return other >= address && other < address + size;
    }

    @Override
    public String whyInvalid() {
      return node.hasEnded() ? "was ended by a call that invalidates it. Get it again" : null;
    }
  }

  private static final class Entry extends WeakReference<Node> {
    private final long address;

    Entry(Node node, long address) {
      super(node, UNVIEWED);
      this.address = address;
    }
  }

  private Lineage() {}

  private static long addressOf(Object wrapper) {
    Pointer pointer = (Pointer) wrapper;
    long position = Wrappers.position(wrapper);
    return pointer.address() + (position == 0 ? 0 : position * pointer.sizeof());
  }

  /** Returns the object that is at an address now, if Java has a view of it or of one under it. */
  private static Node find(long address) {
    Entry entry = NODES.get(address);
    Node node = entry == null ? null : entry.get();
    boolean isThere =
        node != null && !node.hasEnded() && (node.record == null || node.record.isLive());
    return isThere ? node : null;
  }

  private static Node nodeOf(Object wrapper) {
    Owner record = Wrappers.owner(wrapper);
    long address = addressOf(wrapper);
    Tie tie = record != null && Views.guardOf(record) instanceof Tie known ? known : null;
    Node node = tie != null && tie.address == address ? tie.node : find(address);
    if (node != null) {
      return node;
    }
    node = register(new Node(record), address);
    // A part of an object, such as a field, is under that object.
    if (tie != null) {
      node.putUnder(tie.node);
    } else if (record != null && !record.ownsNothing() && !Wrappers.isOwning(wrapper)) {
      Node whole = find(record.handle());
      node.putUnder(whole != null ? whole : register(new Node(record), record.handle()));
    }
    return node;
  }

  private static Node register(Node node, long address) {
    while (UNVIEWED.poll() instanceof Entry gone) {
      NODES.remove(gone.address, gone);
    }
    NODES.put(address, new Entry(node, address));
    return node;
  }

  static void place(Object result, Object source, Kinship kinship) {
    if (!(result instanceof Pointer) || !Views.isUsable(result) || !Views.isUsable(source)) {
      return;
    }
    Owner record = Wrappers.owner(result);
    Node from = nodeOf(source);
    if (Wrappers.isOwning(result)) {
      // An iterator or a span. One that is made from its like has taken over that one's ties.
      if (record.callback() == null && result.getClass() != source.getClass()) {
        Node node = new Node(null);
        node.putUnder(from);
        record.borrowFrom(Owner.guarded(null, new Tie(node, 0, 0, null)));
      }
      return;
    }
    long address = addressOf(result);
    long offset = address - addressOf(source);
    boolean isPart = offset >= 0 && offset < ((Pointer) source).sizeof();
    if (isPart || (record != null && Views.guardOf(record) instanceof Tie)) {
      return;
    }
    Node node = find(address);
    boolean isNew = node == null;
    if (isNew) {
      node = register(new Node(record), address);
    }
    // A node that is found again is known better than one that was only somewhere.
    if (isNew || (kinship == Kinship.UNDER && node.parent() == from.top())) {
      Node parent = from.parent() == null || kinship == Kinship.UNDER ? from : from.parent();
      node.putUnder(kinship == Kinship.ELSEWHERE ? from.top() : parent);
    }
    Tie tie = new Tie(node, address, Views.sizeOf(result), record);
    Wrappers.view(result, address, Wrappers.capacity(result), Owner.guarded(record, tie));
  }

  static void move(Object wrapper, Object parent) {
    if (wrapper instanceof Pointer && !Wrappers.isOwning(wrapper) && Views.isUsable(parent)) {
      Node node = find(addressOf(wrapper));
      if (node != null) {
        node.putUnder(nodeOf(parent));
      }
    }
  }

  static void end(Object wrapper, boolean isDeleted) {
    Node node = wrapper instanceof Pointer ? find(addressOf(wrapper)) : null;
    if (node != null && isDeleted && !Wrappers.isOwning(wrapper)) {
      node.isDeleted = true;
    } else if (node != null) {
      node.emptyings++;
    }
  }
}
