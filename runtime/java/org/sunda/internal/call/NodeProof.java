package org.sunda.internal.call;

import java.lang.invoke.VarHandle;
import org.sunda.internal.call.Shape.Kind;
import org.sunda.internal.call.Shape.Member;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.platform.Host;

/**
 * Shows in a few steps that a node is still in a long list or hash table. Where it cannot, the
 * container must be gone through.
 *
 * <p>A node of a hash table is found from its bucket. One of a list is there while the node before
 * it leads to it. A table that keeps no hashes, and whose keys are not their own, has only the
 * node's link to go by, which an allocator overwrites as it frees the node.
 */
final class NodeProof {
  // A bucket is searched only so far, since its end does not show.
  private static final int LONGEST_BUCKET = 12;

  /** What a node of a hash table had. Its hash is the key, or else the word after its element. */
  private record Node(long address, long next, long key, long after) {}

  private final Member member;
  private final long object;
  private final boolean isIterator;
  private Node last;
  // Where an iterator will be after a step.
  private Node ahead;
  private boolean isHashKnown;
  private long steadyBuckets;
  private long steadyCount;

  NodeProof(Member member, long object, boolean isIterator) {
    this.member = member;
    this.object = object;
    this.isIterator = isIterator;
    if (member.kind() == Kind.HASHED) {
      steadyBuckets = member.word(object, -2);
      steadyCount = member.word(object, -1);
    }
  }

  /** Whether a guess is a node of a hash table. {@code live} is an address that can be read. */
  static boolean isInTable(Member member, long object, long node, long live) {
    long end = node + member.valueOffset() + member.stride();
    boolean isReadable =
        NodeWalk.isPlausible(node)
            && (node / Probe.PAGE_BYTES == live / Probe.PAGE_BYTES
                || Probe.word(node, 0) != Probe.GONE)
            && (end / Probe.PAGE_BYTES == live / Probe.PAGE_BYTES
                || Probe.word(end & -Long.BYTES, 0) != Probe.GONE);
    NodeProof proof = new NodeProof(member, object, false);
    return isReadable && proof.isInItsBucket(proof.read(node));
  }

  /** Call this with a node that is known to be there, and was found in some other way. */
  void start(long node) {
    if (member.kind() == Kind.HASHED) {
      remember(node);
      isHashKnown = isInItsBucket(last);
    }
  }

  private void remember(long node) {
    last = read(node);
    ahead = isIterator && NodeWalk.canFollow(node, last.next) ? read(last.next) : null;
  }

  private Node read(long node) {
    long element = node + member.valueOffset();
    long after = (element + member.stride() + Long.BYTES - 1) & -Long.BYTES;
    // That word may be past the node, and so past its page.
    long hash = after % Probe.PAGE_BYTES == 0 ? probe(after) : Memory.getLong(after);
    return new Node(node, Memory.getLong(node), Memory.getLong(element), hash);
  }

  /** Whether {@link #shows} would miss an erased node, as this allocator leaves its link alone. */
  boolean isBlind() {
    return !isHashKnown && !Host.SYSTEM.marksFreedBlocks();
  }

  boolean shows(long node) {
    if (member.kind() == Kind.LIST) {
      return member.word(object, 0) == node
          || member.word(object, 1) == node
          || probe(probe(node + Long.BYTES)) == node;
    }
    Node known = last != null && last.address == node ? last : ahead;
    boolean isThere =
        known != null
            && known.address == node
            && (isHashKnown ? isInItsBucket(known) : probe(node) == known.next);
    if (isThere && isIterator && (known != last || Memory.getLong(node) != known.next)) {
      remember(node);
    }
    return isThere;
  }

  private long probe(long address) {
    return Probe.word(address, member.stride());
  }

  private boolean isInItsBucket(Node node) {
    if (member.keyBytes() > 0 && member.keyBytes() <= Long.BYTES) {
      int spare = (int) (Long.BYTES - member.keyBytes()) * Byte.SIZE;
      long key = node.key << spare;
      if (isInBucket(node, key >> spare) || (key < 0 && isInBucket(node, key >>> spare))) {
        return true;
      }
    }
    return isInBucket(node, node.after);
  }

  /** The table starts with its buckets and their number. Each has the node before its first. */
  private boolean isInBucket(Node node, long hash) {
    long buckets = member.word(object, -2);
    long count = member.word(object, -1);
    long bucket = buckets + Long.remainderUnsigned(hash, Math.max(1, count)) * Long.BYTES;
    // A rehash on another thread changes one and then the other, and frees the old buckets.
    boolean isSteady = buckets == steadyBuckets && count == steadyCount;
    long link = isSteady ? Memory.getLong(bucket) : Probe.word(bucket, Long.MAX_VALUE);
    VarHandle.acquireFence();
    if (NodeWalk.isPlausible(link) && buckets == member.word(object, -2)) {
      steadyBuckets = buckets;
      steadyCount = count;
    }
    for (int i = 0; i < LONGEST_BUCKET && NodeWalk.canFollow(node.address, link); i++) {
      link = Memory.getLong(link);
      if (link == node.address) {
        return true;
      }
    }
    return false;
  }
}
