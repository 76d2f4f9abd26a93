package org.sunda.internal.call;

import java.lang.invoke.VarHandle;
import java.lang.ref.Reference;
import org.sunda.internal.call.Shape.Kind;
import org.sunda.internal.call.Shape.Member;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;
import org.sunda.internal.ownership.Owner;

/**
 * Where an address was found in one member of an object, and the test of whether it is still there.
 * A test reads the object, and never the memory that may have gone.
 */
abstract class Site {
  /** What an address stands for, which decides the changes that it survives. */
  enum Use {
    /** An object, which must be among the elements. */
    OBJECT,
    /** Bytes, which need only be in the same buffer. */
    MEMORY,
    /** A pointer in an iterator or span, which may be at the end. */
    POSITION,
    /** The same in a standard iterator, which a rehash or an insertion in a deque ends. */
    ITERATOR;

    boolean moves() {
      return this == POSITION || this == ITERATOR;
    }
  }

  // The words of a deque. Each end is an element, the two ends of its block, and that block's slot.
  static final int DEQUE_START = 2;
  static final int DEQUE_FINISH = 6;
  static final int DEQUE_SLOT = 3;

  private static final long MIX = 0x9E37_79B9_7F4A_7C15L;

  final Member member;
  final long object;

  /** The element that the address was in. */
  final long element;

  private Site(Member member, long object, long element) {
    this.member = member;
    this.object = object;
    this.element = element;
  }

  /** Returns the site of {@code size} bytes at {@code address}, which are in that element now. */
  static Site of(Member member, long object, long element, long address, long size, Use use) {
    return switch (member.kind()) {
      case VECTOR -> new InVector(member, object, element, address, size, use);
      case STRING, BLOCK, UNIQUE -> new BehindPointer(member, object, element);
      case SHARED -> new InShare(member, object, element);
      case CHOICE -> new InChoice(member, object, element);
      case DEQUE -> new InDeque(member, object, element, use);
      case TREE, LIST, HASHED -> new InNode(member, object, element, address, use);
      case BASE -> throw new IllegalArgumentException("A base never moves");
    };
  }

  /** Whether the address is still in the member. If that cannot be told, it is taken to be. */
  abstract boolean holds(long address);

  /** Whether the element has gone for certain, even if the member has its address again. */
  boolean isSuperseded() {
    return false;
  }

  /** Whether an iterator that has moved to this address is still in the member. */
  boolean reaches(long address) {
    return address == element;
  }

  /** Whether the member is too large to go through while another thread may free it. */
  boolean isLargeVector() {
    return member.isLargeVector(object);
  }

  /** Returns a number that nearly any change of the member changes. */
  long stamp() {
    return member.word(object, 0);
  }

  /** Whether this could be the other site, after its member has moved. */
  boolean isLike(Site other) {
    return member.kind() == other.member.kind()
        && member.stride() == other.member.stride()
        && identity() == other.identity();
  }

  /** Returns what tells this memory from other that has since been given its address. */
  long identity() {
    return 0;
  }

  /** Whether an iterator with this pointer is past the last element. */
  boolean isEnd(long address) {
    return false;
  }

  /** Returns the element that an iterator with this pointer is at. */
  long elementAt(long address) {
    return address - Math.floorMod(address - element, member.stride());
  }

  /** Returns the bytes from a block's pointer to its end. */
  static long lengthOf(Member member, long object) {
    return switch (member.kind()) {
      case STRING -> (member.word(object, 1) + 1) * member.stride();
      case BLOCK -> Math.max(0, Memory.getInt(object + member.countOffset())) * member.stride();
      default -> member.stride();
    };
  }

  /** Returns the bytes in each block of a deque. */
  static long blockBytes(Member deque, long object) {
    return deque.word(object, DEQUE_START + 2) - deque.word(object, DEQUE_START + 1);
  }

  static long blockCount(Member deque, long object) {
    long first = deque.word(object, DEQUE_START + DEQUE_SLOT);
    return (deque.word(object, DEQUE_FINISH + DEQUE_SLOT) - first) / Long.BYTES + 1;
  }

  /** Returns the element of a deque that has the address, or else what {@link NodeWalk} does. */
  static long findInDeque(Member deque, long object, long address) {
    long table = deque.word(object, 0);
    long first = deque.word(object, DEQUE_START + DEQUE_SLOT);
    long last = deque.word(object, DEQUE_FINISH + DEQUE_SLOT);
    long bytes = blockBytes(deque, object);
    long tableBytes = deque.word(object, 1) * Long.BYTES;
    // Another thread may be moving the table.
    if (first < table || last >= table + tableBytes) {
      return NodeWalk.UNKNOWN;
    }
    for (long slot = first; slot <= last; slot += Long.BYTES) {
      long block = Probe.wordNear(table, slot, tableBytes);
      if (block == Probe.GONE) {
        return NodeWalk.UNKNOWN;
      }
      long begin = slot == first ? deque.word(object, DEQUE_START) : block;
      long end = slot == last ? deque.word(object, DEQUE_FINISH) : block + bytes;
      if (address >= begin && address < end) {
        return address - Math.floorMod(address - block, deque.stride());
      }
    }
    VarHandle.acquireFence();
    boolean isSteady =
        first == deque.word(object, DEQUE_START + DEQUE_SLOT)
            && last == deque.word(object, DEQUE_FINISH + DEQUE_SLOT);
    return isSteady ? NodeWalk.ABSENT : NodeWalk.UNKNOWN;
  }

  private static final class InVector extends Site {
    private final long begin;
    private final long capacityEnd;
    // How many bytes from the address must be elements; negative if it may be in the spare room.
    private final long needed;

    InVector(Member member, long object, long element, long address, long size, Use use) {
      super(member, object, element);
      begin = member.word(object, 0);
      capacityEnd = member.word(object, 2);
      long wanted = use == Use.OBJECT ? size : 0;
      needed = use == Use.MEMORY || address + wanted > member.word(object, 1) ? -1 : wanted;
    }

    @Override
    boolean holds(long address) {
      return member.word(object, 0) == begin
          && member.word(object, 2) == capacityEnd
          && address >= begin
          && (needed < 0 ? address <= capacityEnd : address + needed <= member.word(object, 1));
    }

    @Override
    boolean reaches(long address) {
      return address <= capacityEnd && holds(address);
    }

    @Override
    long identity() {
      return begin * MIX + capacityEnd;
    }

    @Override
    long stamp() {
      return member.word(object, 0) * MIX + member.word(object, 1);
    }

    @Override
    boolean isEnd(long address) {
      return address == member.word(object, 1);
    }
  }

  private static final class BehindPointer extends Site {
    private final long pointer;
    // The next object often gets the same address, and may be of another class.
    private final long virtualTable;
    // Null for a string, whose buffer Java never gives.
    private final Tenure tenure;

    BehindPointer(Member member, long object, long element) {
      super(member, object, element);
      pointer = member.kind() == Kind.UNIQUE ? element : member.word(object, 0);
      virtualTable = virtualTable();
      tenure = member.kind() == Kind.STRING ? null : Tenure.at(pointer);
    }

    @Override
    boolean isSuperseded() {
      return tenure != null && tenure.isOver();
    }

    private long virtualTable() {
      boolean hasOne = member.kind() == Kind.UNIQUE && member.element().isPolymorphic;
      return hasOne ? Probe.wordNear(pointer, pointer, member.stride()) : 0;
    }

    @Override
    boolean reaches(long address) {
      return address >= pointer && address <= pointer + lengthOf(member, object);
    }

    @Override
    long identity() {
      return pointer * MIX + virtualTable;
    }

    @Override
    boolean holds(long address) {
      return member.word(object, 0) == pointer
          && virtualTable() == virtualTable
          && (member.kind() != Kind.STRING
              || (address >= pointer && address < pointer + lengthOf(member, object)));
    }
  }

  /** The object may outlive the pointer that it was found behind, so this has a weak one. */
  private static final class InShare extends Site {
    // In a control block, after the pointer to its virtual table.
    private static final long USE_COUNT = 8;

    private final long control;
    private final Owner observer;

    InShare(Member member, long object, long element) {
      super(member, object, element);
      Shape shape = member.element();
      control = member.word(object, 1);
      long weak = control == 0 ? 0 : Native.call(shape.observe, object + member.offset());
      observer =
          weak == 0
              ? null
              : Owner.create(
                  "weak pointer of a view",
                  Owner.Holding.ALONE,
                  shape.endObservation,
                  weak,
                  null,
                  0,
                  false);
    }

    @Override
    boolean holds(long address) {
      boolean isAlive = observer == null || Memory.getInt(control + USE_COUNT) > 0;
      Reference.reachabilityFence(observer);
      return isAlive;
    }

    @Override
    long stamp() {
      return 0;
    }
  }

  private static final class InChoice extends Site {
    InChoice(Member member, long object, long element) {
      super(member, object, element);
    }

    @Override
    boolean holds(long address) {
      return member.isChosen(object);
    }
  }

  private static final class InDeque extends Site {
    private final Use use;
    private final long table;
    private final long start;
    private final long finish;
    private long checkedAt;

    InDeque(Member member, long object, long element, Use use) {
      super(member, object, element);
      this.use = use;
      table = member.word(object, 0);
      start = rank(DEQUE_START);
      finish = rank(DEQUE_FINISH);
      checkedAt = stamp();
    }

    /** Returns a number that grows as this end moves towards the back of the table. */
    private long rank(int end) {
      long slot = member.word(object, end + DEQUE_SLOT) - table;
      long inBlock = member.word(object, end) - member.word(object, end + 1);
      return slot * blockBytes(member, object) + inBlock;
    }

    @Override
    boolean reaches(long address) {
      return Math.abs(address - element) < blockBytes(member, object) && holds(address);
    }

    @Override
    boolean holds(long address) {
      if (use == Use.ITERATOR
          && (member.word(object, 0) != table
              || rank(DEQUE_START) < start
              || rank(DEQUE_FINISH) > finish)) {
        return false;
      }
      long now = stamp();
      if (now == checkedAt
          || (use.moves() && isEnd(address))
          || !Effort.allows(blockCount(member, object))) {
        return true;
      }
      long found = findInDeque(member, object, address);
      Effort.spend(blockCount(member, object));
      checkedAt = found > 0 ? now : checkedAt;
      return found != NodeWalk.ABSENT;
    }

    @Override
    long stamp() {
      long slots = member.word(object, DEQUE_START + DEQUE_SLOT) * MIX + blockCount(member, object);
      return (slots * MIX + member.word(object, DEQUE_START)) * MIX
          + member.word(object, DEQUE_FINISH);
    }

    @Override
    boolean isEnd(long address) {
      return address == member.word(object, DEQUE_FINISH);
    }

    @Override
    long elementAt(long address) {
      return address;
    }
  }

  /**
   * A tree is followed from its root. A list or hash table can only be gone through, so a long one
   * is once its size or its ends have changed, or there is no {@link NodeProof}.
   */
  private static final class InNode extends Site {
    // From the node to the address.
    private final long inset;
    private final long buckets;
    // Null for a tree.
    private final NodeProof proof;
    private long route;
    private long checkedAt;
    // The next entry often gets the node of one that was erased.
    private long keyedNode;
    private long key;

    InNode(Member member, long object, long element, long address, Use use) {
      super(member, object, element);
      long node = element - member.valueOffset();
      inset = address - node;
      buckets = use == Use.ITERATOR && member.kind() == Kind.HASHED ? member.word(object, -1) : 0;
      checkedAt = stamp();
      proof = member.kind() == Kind.TREE ? null : new NodeProof(member, object, use.moves());
      if (!isEnd(address)) {
        remember(node);
        route = member.kind() == Kind.TREE ? NodeWalk.routeTo(member, object, node) : 0;
        keyedNode = node;
        key = keyIn(node);
      }
    }

    private void remember(long node) {
      if (proof != null && member.nodeCount(object) > Effort.FREE_STEPS) {
        proof.start(node);
      }
    }

    private long keyIn(long node) {
      long start = node + member.valueOffset();
      long digest = 0;
      long i = 0;
      for (; i + Long.BYTES <= member.keyBytes(); i += Long.BYTES) {
        digest = digest * MIX + Memory.getLong(start + i);
      }
      for (; i < member.keyBytes(); i++) {
        digest = digest * MIX + Memory.getByte(start + i);
      }
      return digest;
    }

    @Override
    boolean reaches(long address) {
      return address != 0 && holds(address);
    }

    @Override
    long identity() {
      return key;
    }

    @Override
    boolean holds(long address) {
      if (buckets != 0 && buckets != member.word(object, -1)) {
        return false;
      }
      long now = stamp();
      long count = member.nodeCount(object);
      boolean isLong = member.kind() != Kind.TREE && count > Effort.FREE_STEPS;
      if (isEnd(address)) {
        return true;
      }
      long node = address - inset;
      // Only a walk shows that a node has been spliced into another list.
      boolean needsWalk = member.kind() == Kind.LIST || (proof != null && proof.isBlind());
      boolean isWalkDue = needsWalk && now != checkedAt && Effort.allows(count);
      boolean isShown =
          proof == null
              ? NodeWalk.isOnRoute(member, object, node, route)
              : isLong && !isWalkDue && proof.shows(node);
      if (!isShown) {
        NodeWalk walk = new NodeWalk(member, object, each -> each == node);
        long found = walk.find(route);
        Effort.spend(isLong ? walk.visited() : 0);
        if (found == NodeWalk.ABSENT) {
          // Another thread may have moved it from ahead of the walk to behind.
          walk = new NodeWalk(member, object, each -> each == node);
          found = walk.find(route);
        }
        if (found != node) {
          return found == NodeWalk.UNKNOWN;
        }
        route = walk.route();
        checkedAt = now;
        remember(node);
      }
      if (node != keyedNode) {
        keyedNode = node;
        key = keyIn(node);
      }
      return keyIn(node) == key;
    }

    @Override
    long stamp() {
      long ends =
          switch (member.kind()) {
            case TREE -> member.word(object, 2) * MIX + member.word(object, 3);
            case LIST -> member.word(object, 0) * MIX + member.word(object, 1);
            default -> member.word(object, 0);
          };
      return ends * MIX + member.nodeCount(object);
    }

    @Override
    boolean isEnd(long address) {
      return address == object + member.offset();
    }

    @Override
    long elementAt(long address) {
      return address - inset + member.valueOffset();
    }
  }
}
