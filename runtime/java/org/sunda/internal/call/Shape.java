package org.sunda.internal.call;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;
import org.sunda.internal.memory.Memory;

/**
 * Where the objects of a C++ type keep the memory that they own. The compiler's {@code api::Shape}
 * describes each number, and writes them into the table as a text: semicolons end the shapes, and
 * commas start their members.
 */
final class Shape {
  enum Kind {
    VECTOR,
    STRING,
    BLOCK,
    UNIQUE,
    SHARED,
    CHOICE,
    DEQUE,
    TREE,
    LIST,
    HASHED,
    BASE;

    boolean hasNodes() {
      return this == TREE || this == LIST || this == HASHED;
    }

    /** Whether a change can move its elements, without ending what they own. */
    boolean isSequence() {
      return this == VECTOR || this == BLOCK || this == DEQUE;
    }
  }

  /**
   * One container, string or pointer in an object.
   *
   * @param isWary whether the object is in a large block, which another thread may be freeing
   */
  record Member(
      Kind kind,
      long offset,
      Shape element,
      long countOffset,
      long tag,
      long valueOffset,
      long mappedOffset,
      long keyBytes,
      boolean isWary) {
    private long read(long address) {
      return isWary ? Probe.word(address) : Memory.getLong(address);
    }

    /** Returns the word at {@code index} from the member's start. */
    long word(long object, int index) {
      return read(object + offset + (long) index * Long.BYTES);
    }

    /** Reads a word of a node, or of the container itself, that {@code from} has led to. */
    long link(long from, long address) {
      return isWary ? Probe.word(address) : Probe.wordNear(from, address, stride());
    }

    long nodeCount(long object) {
      return read(object + countOffset);
    }

    boolean isChosen(long object) {
      long address = object + countOffset;
      long word = read(address & -Long.BYTES);
      return Byte.toUnsignedInt((byte) (word >>> (address % Long.BYTES * Byte.SIZE))) == tag;
    }

    /** Returns the address of a virtual base. */
    long base(long object) {
      return object + offset + Memory.getLong(word(object, 0) - tag);
    }

    long stride() {
      return Math.max(1, element.size);
    }

    private Member wary() {
      return new Member(
          kind, offset, element, countOffset, tag, valueOffset, mappedOffset, keyBytes, true);
    }

    /** Returns the shape to read the elements of this member by. */
    Shape elementIn(long object) {
      return isLargeVector(object) ? element.wary() : element;
    }

    boolean isLargeVector(long object) {
      return kind == Kind.VECTOR && word(object, 2) - word(object, 0) > Probe.SMALL_BLOCK_BYTES;
    }
  }

  /** A class that derives from a container has that one's shape as well as its own. */
  private record Known(Library library, int slot, Shape shape, Known next) {}

  private static final ClassValue<AtomicReference<Known>> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected AtomicReference<Known> computeValue(Class<?> type) {
          return new AtomicReference<>();
        }
      };

  /** Zero if the type is incomplete. */
  final long size;

  final boolean isPolymorphic;
  final boolean hasLock;
  final boolean isStandard;
  final Member[] members;

  /** The thunks that make and free a weak pointer, if there is a shared member. */
  final long observe;

  final long endObservation;

  private volatile Shape wary;

  private Shape(Shape plain) {
    size = plain.size;
    isPolymorphic = plain.isPolymorphic;
    hasLock = plain.hasLock;
    isStandard = plain.isStandard;
    members = Arrays.stream(plain.members).map(Member::wary).toArray(Member[]::new);
    observe = plain.observe;
    endObservation = plain.endObservation;
  }

  private Shape(String[] entries, long observe, long endObservation) {
    String[] words = entries[0].split(" ");
    size = Long.parseLong(words[0]);
    isPolymorphic = words[1].equals("1");
    hasLock = words[2].equals("1");
    isStandard = words[3].equals("1");
    members = new Member[entries.length - 1];
    this.observe = observe;
    this.endObservation = endObservation;
  }

  private Shape wary() {
    if (wary == null) {
      wary = new Shape(this);
    }
    return wary;
  }

  /** Returns the shape in that slot, which is kept with a generated class that has it. */
  static Shape of(Class<?> type, Library library, int slot) {
    AtomicReference<Known> all = BY_CLASS.get(type);
    for (Known known = all.get(); known != null; known = known.next) {
      if (known.library == library && known.slot == slot) {
        return known.shape;
      }
    }
    Shape shape = parse(library, slot);
    all.updateAndGet(others -> new Known(library, slot, shape, others));
    return shape;
  }

  private static Shape parse(Library library, int slot) {
    String text = Results.cString(library.at(slot));
    boolean isAnyShared = text.contains(Kind.SHARED.name());
    long observe = isAnyShared ? library.at(slot + 1) : 0;
    long endObservation = isAnyShared ? library.at(slot + 2) : 0;
    String[] texts = text.split(";");
    Shape[] shapes = new Shape[texts.length];
    for (int i = 0; i < shapes.length; i++) {
      shapes[i] = new Shape(texts[i].split(","), observe, endObservation);
    }
    for (int i = 0; i < shapes.length; i++) {
      String[] entries = texts[i].split(",");
      for (int j = 1; j < entries.length; j++) {
        shapes[i].members[j - 1] = member(entries[j].split(" "), shapes);
      }
    }
    return shapes[0];
  }

  private static Member member(String[] words, Shape[] shapes) {
    return new Member(
        Kind.valueOf(words[0]),
        Long.parseLong(words[1]),
        shapes[Integer.parseInt(words[2])],
        Long.parseLong(words[3]),
        Long.parseLong(words[4]),
        Long.parseLong(words[5]),
        Long.parseLong(words[6]),
        Long.parseLong(words[7]),
        false);
  }
}
