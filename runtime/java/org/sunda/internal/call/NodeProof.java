package org.sunda.internal.call;

import java.lang.invoke.VarHandle;
import org.sunda.internal.call.Shape.Kind;
import org.sunda.internal.call.Shape.Member;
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
  private static final long PAGE_BYTES = 4096;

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

  /** Whether a guess is a node of a hash table. */
  static boolean isInTable(Member member, long object, long node) {
    NodeProof proof = new NodeProof(member, object, false);
    return NodeWalk.isPlausible(node) && proof.isInItsBucket(proof.read(0, node));
  }

  /** Call this with a node that is known to be there, and was found in some other way. */
  void start(long node) {
    if (member.kind() == Kind.HASHED) {
      remember(node);
      isHashKnown = isInItsBucket(last);
    }
  }

  private void remember(long node) {
    last = read(node, node);
    ahead = isIterator && NodeWalk.isPlausible(last.next) ? read(node, last.next) : null;
  }

  private Node read(long from, long node) {
    long element = node + member.valueOffset();
    long after = (element + member.stride() + Long.BYTES - 1) & -Long.BYTES;
    // That word may be past the node, and so past its page.
    long hash = member.link(after % PAGE_BYTES == 0 ? 0 : from, after);
    return new Node(node, member.link(from, node), member.link(from, element), hash);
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
    if (isThere && isIterator && (known != last || member.link(node, node) != known.next)) {
      remember(node);
    }
    return isThere;
  }

  /** The node may have been freed long ago. */
  private static long probe(long address) {
    return NodeWalk.isPlausible(address) ? Probe.word(address) : Probe.GONE;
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
    // A rehash on another thread frees the old buckets, and then changes one word and the other.
    boolean isSteady = buckets == steadyBuckets && count == steadyCount;
    long link = Probe.wordNear(isSteady ? buckets : 0, bucket, count * Long.BYTES);
    VarHandle.acquireFence();
    if (NodeWalk.isPlausible(link) && buckets == member.word(object, -2)) {
      steadyBuckets = buckets;
      steadyCount = count;
    }
    for (int i = 0; i < LONGEST_BUCKET && NodeWalk.isPlausible(link); i++) {
      link = member.link(node.address, link);
      if (link == node.address) {
        return true;
      }
    }
    return false;
  }
}
