package org.sunda.internal.call;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.sunda.internal.ownership.Addresses;
import org.sunda.internal.ownership.Extent;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.ownership.Owner.Holding;
import org.sunda.internal.ownership.Sight;
import org.sunda.internal.platform.Host;
import org.sunda.internal.protocol.Holdings;

/**
 * Objects that C++ takes over through a raw pointer, with no rule to say so.
 *
 * <p>After {@code panel.add(button)} the panel will delete the button, so Java must not. But C++
 * programs go on using such a pointer. So the wrapper becomes a view of the panel, which lasts
 * while the panel is seen to have the button.
 */
public final class Adoptions {
  // The addresses that one use pays for looking at. A larger parent is looked into in part.
  private static final int WORK_PER_USE = 1024;
  // How many elements at the ends of a sequence are tried for a child that is new.
  private static final int NEWEST = 4;
  // For each function that has been seen to adopt into a large parent: the calls to take on trust.
  private static final Map<Long, Integer> TRUSTED_CALLS = new ConcurrentHashMap<>();

  // By the address of each adopted object that still has a wrapper.
  private static final Map<Long, Entry> TITLES = new ConcurrentHashMap<>();
  private static final ReferenceQueue<Title> UNVIEWED = new ReferenceQueue<>();

  /**
   * What Java needs to own the object again.
   *
   * @param isReplaced whether another has since been made at its address, and so looks like it
   */
  private record Title(
      long deleter, long handle, long bytes, List<Object> kept, AtomicBoolean isReplaced) {}

  /** What shows that the parent has taken the child. */
  private enum Proof {
    NONE,
    BODY,
    /** It was seen in a unique pointer. */
    SIGHT
  }

  private static final class Entry extends WeakReference<Title> {
    final long address;

    Entry(Title title) {
      super(title, UNVIEWED);
      address = title.handle;
    }
  }

  private static final class Child implements Owner.Guard {
    final Title title;
    final Extent object;
    final Extent parent;
    // Null if no call on the parent leaves a mark.
    final Sight sight;
    boolean isExpected;
    int calls;
    long debt;
    int parentSize;
    // Where the parent had it last, if in a vector or deque.
    AddressMembers.Element element;
    // The object's first word, which an allocator overwrites as it frees it.
    long firstWord;
    boolean wasInUniquePointer;
    boolean isLost;

    Child(Title title, Extent object, Extent parent, Sight sight, Proof proof) {
      this.title = title;
      this.object = object;
      this.parent = parent;
      this.sight = sight;
      isExpected =
          proof == Proof.SIGHT
              || (proof == Proof.BODY && parent.layout().holdings() != Holdings.HIDDEN);
      wasInUniquePointer = proof == Proof.SIGHT;
      calls = sight == null ? 0 : sight.calls();
      noteFirstWord();
      element = seek(null, NEWEST);
    }

    private void noteFirstWord() {
      firstWord = firstWord();
    }

    private long firstWord() {
      return NodeWalk.isPlausible(object.start()) ? Probe.word(object.start()) : Probe.GONE;
    }

    private AddressMembers.Element seek(AddressMembers.Element last, long steps) {
      return parent.layout() instanceof NativeClass type && type.hasContainers()
          ? type.members().seek(parent.address(), object, last, steps)
          : null;
    }

    @Override
    public synchronized String whyInvalid() {
      int now = sight == null ? calls + 1 : sight.calls();
      isLost |= isExpected && title.isReplaced.get();
      if (!isLost && now != calls) {
        AddressMembers.Element near = element == null ? null : seek(element, WORK_PER_USE);
        if (near != null) {
          calls = now;
          element = near;
          isExpected = true;
        } else if ((debt -= WORK_PER_USE) <= 0 || mayBeFreed()) {
          calls = now;
          look();
        }
      }
      return isLost ? "was given to an object that has since deleted it, or passed it on" : null;
    }

    /** A program may also change that word on each use, so not every change can have a look. */
    private boolean mayBeFreed() {
      boolean isDue =
          element != null
              ? firstWord() != firstWord || Effort.allows(parentSize)
              : (!Host.SYSTEM.marksFreedBlocks() || firstWord() != firstWord)
                  && Effort.allows(parentSize);
      Effort.spend(isDue ? parentSize : 0);
      return isDue;
    }

    synchronized boolean look() {
      Addresses found = parent.addresses();
      boolean isInUniquePointer = found.owns(object);
      // Any other word may point at what has since been given the child's memory.
      boolean mayBeAnother = wasInUniquePointer && !isInUniquePointer && firstWord() != firstWord;
      boolean isSeen = isInUniquePointer || (!mayBeAnother && found.reachesOnce(object));
      wasInUniquePointer = isInUniquePointer;
      parentSize = found.count();
      debt = parentSize;
      if (isSeen) {
        noteFirstWord();
      }
      if (isSeen && parentSize > WORK_PER_USE) {
        element = seek(null, parentSize);
      }
      isExpected |= isSeen;
      isLost = isExpected && !isSeen;
      return isSeen;
    }
  }

  private Adoptions() {}

  /**
   * Hands the object to the receiver, before the call.
   *
   * @param isProven whether the function's body shows that it takes the object
   */
  public static void give(
      Library library, Object receiver, Object wrapper, boolean isProven, String name) {
    give(library, receiver, wrapper, isProven ? Proof.BODY : Proof.NONE, name);
  }

  private static void give(
      Library library, Object receiver, Object wrapper, Proof proof, String name) {
    boolean isProven = proof != Proof.NONE;
    Owner record = Wrappers.owner(wrapper);
    if (record == null || Wrappers.address(wrapper) == 0) {
      return;
    }
    if (record.guard() instanceof Child child
        && child.object.address() == Wrappers.address(wrapper)) {
      becomeChild(receiver, wrapper, child.title, proof);
      return;
    }
    Tenure.makeWayFor(wrapper);
    boolean isAlone = record.holding() == Holding.ALONE && Wrappers.position(wrapper) == 0;
    if (!Wrappers.isOwning(wrapper) || (!isAlone && !isProven)) {
      return;
    }
    Ownership.requireGivable(wrapper, Holding.ALONE, name);
    if (record.deleter() == 0 && record.callback() != null) {
      return;
    }
    if (JavaSubclass.give(record, name)) {
      return;
    }
    Title title = newTitle(record);
    Owner heir = Keepers.keeperOf(receiver);
    if (heir != null) {
      record.passHoldersTo(heir);
    }
    record.markMoved();
    Keepers.inherit(library, receiver, wrapper);
    if (receiver != null) {
      becomeChild(receiver, wrapper, title, proof);
    } else if (!isProven) {
      Wrappers.view(wrapper, Wrappers.address(wrapper), 1, null);
    }
  }

  private static Title newTitle(Owner record) {
    while (UNVIEWED.poll() instanceof Entry gone) {
      TITLES.remove(gone.address, gone);
    }
    Title title =
        new Title(
            record.deleter(),
            record.handle(),
            record.bytes(),
            record.everythingKept(),
            new AtomicBoolean());
    // A deallocator in Java has no handle.
    if (title.handle != 0) {
      noteNewObjectAt(title.handle);
      TITLES.put(title.handle, new Entry(title));
      Library.noteAdoption();
    }
    return title;
  }

  /** Ends the wrappers of what was adopted there before. Its parent may be given this one too. */
  static void noteNewObjectAt(long address) {
    Entry before = TITLES.remove(address);
    Title replaced = before == null ? null : before.get();
    if (replaced != null) {
      replaced.isReplaced.set(true);
    }
  }

  private static void becomeChild(Object receiver, Object wrapper, Title title, Proof proof) {
    Extent parent = Extents.of(receiver);
    Owner record = Wrappers.owner(receiver);
    // The head of a linked list says nothing of the nodes behind it.
    if (parent.layout() != null
        && (parent.layout().holdings() > Holdings.LINKED || parent.layout().hasContainers())) {
      Owner keeper = Keepers.keeperOf(receiver);
      Sight sight = keeper == null ? null : keeper.stores().sight();
      record = Owner.guarded(record, new Child(title, Extents.of(wrapper), parent, sight, proof));
    }
    Wrappers.view(wrapper, Wrappers.address(wrapper), 1, record);
  }

  /** Looks for a child that was just given, so that even a loss before its first use shows. */
  static void confirm(Object wrapper) {
    Owner view = Wrappers.owner(wrapper);
    if (view != null && view.guard() instanceof Child child && !child.isExpected) {
      if (child.element != null) {
        child.isExpected = true;
      } else if (Effort.allows(Effort.PLENTY)) {
        child.look();
        Effort.spend(child.parentSize);
      }
    }
  }

  /** Comes before the call that {@link #giveIfSeen} follows, which may make views of the object. */
  public static void offer(Object wrapper) {
    Tenure.makeWayFor(wrapper);
  }

  /** Gives it after a call into a library, if the receiver now has it in a unique pointer. */
  public static void giveIfSeen(Library library, Object receiver, long place, Object wrapper) {
    if (!Wrappers.isOwning(wrapper) || Wrappers.owner(wrapper).hasEnded()) {
      return;
    }
    if (TRUSTED_CALLS.containsKey(place)) {
      TRUSTED_CALLS.computeIfPresent(place, (key, left) -> left > 1 ? left - 1 : null);
      give(library, receiver, wrapper, Proof.NONE, "the argument");
      return;
    }
    Extent parent = Extents.of(receiver);
    Addresses found = parent.layout() == null ? null : parent.addresses();
    if (found != null && found.owns(Extents.of(wrapper))) {
      if (found.count() > WORK_PER_USE) {
        TRUSTED_CALLS.put(place, found.count() / WORK_PER_USE);
      }
      give(library, receiver, wrapper, Proof.SIGHT, "the argument");
    }
  }

  /** After a call that takes a child out and deletes nothing: it is Java's again. */
  public static void takeBack(Object wrapper) {
    Owner view = Wrappers.owner(wrapper);
    if (view != null
        && view.guard() instanceof Child child
        && child.isExpected
        && !child.title.isReplaced.get()
        && !child.look()) {
      Title title = child.title;
      long address = Wrappers.address(wrapper);
      Owner record =
          Wrappers.own(
              wrapper, address, 1, Holding.ALONE, title.deleter, title.handle, title.bytes);
      title.kept.forEach(record::keep);
    }
  }
}
