package org.sunda.internal.call;

import java.lang.ref.Reference;
import java.util.List;
import java.util.NoSuchElementException;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.call.Site.Use;
import org.sunda.internal.call.Watch.Origin;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.ownership.Layouts;
import org.sunda.internal.ownership.Owner;

/**
 * Ends views when C++ moves or frees what they point into.
 *
 * <p>For {@code Item& Cart::at(int)}, generated code says {@code watch(result, this, ...)}. The
 * cart's {@link Shape} shows that the result is in the buffer of its private vector, so the view
 * gets a {@link Watch} of that vector. A result that is found in no member is left as it is.
 *
 * <p>A {@code source} is a wrapper of the class {@code type}, whose shape is in {@code slot}.
 */
public final class Views {
  private static final int POSITION_BITS = 16;

  private Views() {}

  public static <T> T watch(T view, Object source, Class<?> type, Library library, int slot) {
    if (view == null || Wrappers.isOwning(view) || !isUsable(source)) {
      return view;
    }
    long address = Wrappers.base(view, "the result");
    long size = sizeOf(view);
    Use use = useOf(view);
    Shape shape = Shape.of(type, library, slot);
    long object = Args.address(source, type, "the source");
    List<Site> sites = new SiteSearch(address, size, use).in(shape, object);
    Owner record = Wrappers.owner(source);
    Watch outer = watchOf(record);
    Watch watch =
        outer == null
            ? Watch.ofView(new Origin(shape, object, record), sites, address, size, use)
            : Watch.ofView(outer.origin, outer.sitesAnd(sites), address, size, use);
    if (watch != null) {
      Owner guarded = Owner.guarded(watch.origin.record(), watch);
      // The result may have other sources, or a guard of Java's own changes.
      Owner before = Wrappers.owner(view);
      if (before != record && !(before != null && before.guard() instanceof Watch)) {
        guarded.borrowFrom(before);
      }
      Wrappers.view(view, address, Wrappers.capacity(view), guarded);
    }
    Reference.reachabilityFence(source);
    return view;
  }

  /** Watches the pointers in an iterator or span, whose offsets are in {@code positions}. */
  public static <T> T follow(
      T iterator, Object source, Class<?> type, Library library, int slot, int positions) {
    if (isUsable(source) && isUnwatched(iterator)) {
      long object = Args.address(source, type, "the source");
      Origin origin = new Origin(Shape.of(type, library, slot), object, Wrappers.owner(source));
      long address = Wrappers.base(iterator, "the result");
      follow(Wrappers.owner(iterator), address, library.at(positions), origin);
    }
    return iterator;
  }

  /** The same for an iterator that was made from another, such as {@code it + 1}. */
  public static <T> T followLike(T iterator, Object other, Library library, int positions) {
    if (isUsable(other)
        && isUnwatched(iterator)
        && Wrappers.isOwning(other)
        && Wrappers.owner(other).guard() instanceof Watch watch) {
      long address = Wrappers.base(iterator, "the result");
      follow(Wrappers.owner(iterator), address, library.at(positions), watch.origin);
    }
    return iterator;
  }

  /** Each position has its offset, then a bit for a standard iterator, then a bit that is set. */
  static void follow(Owner record, long address, long positions, Origin origin) {
    Watch watch = null;
    for (long rest = positions; rest != 0; rest >>>= POSITION_BITS) {
      long position = address + ((rest & ((1 << POSITION_BITS) - 1)) >> 2);
      Use use = (rest & 2) != 0 ? Use.ITERATOR : Use.POSITION;
      long pointer = Memory.getLong(position);
      if (pointer != 0) {
        List<Site> sites = new SiteSearch(pointer, 1, use).in(origin.shape(), origin.object());
        watch = Watch.ofPosition(origin, sites, position, use, watch);
      }
    }
    guard(record, watch);
  }

  /** Gives an iterator's own record a watch, which may be null. */
  static void guard(Owner record, Watch watch) {
    if (watch == null) {
      return;
    }
    if (watch.origin.record() != null) {
      record.borrowFrom(watch.origin.record());
    }
    record.guard(watch);
  }

  private static boolean isUnwatched(Object iterator) {
    return Wrappers.isOwning(iterator)
        && isUsable(iterator)
        && Wrappers.owner(iterator).guard() == null;
  }

  static boolean isUsable(Object wrapper) {
    return wrapper != null && Ranges.isUsable(wrapper);
  }

  /** Refuses a standard iterator that is known to be at the end. */
  public static void requireElement(Object iterator) {
    boolean isAtEnd = Memory.getLong(Args.address(iterator, "this")) == 0;
    Owner record = Wrappers.owner(iterator);
    if (isAtEnd
        || (record != null
            && record.guard() instanceof Watch watch
            && watch.isOfIterator()
            && watch.isAtEnd())) {
      throw new NoSuchElementException("The iterator is at the end");
    }
  }

  /** Returns the receiver in place of a view of the same object, if its class will do. */
  @SuppressWarnings("unchecked")
  public static <T> T orReceiver(T view, Object receiver) {
    boolean isSame =
        view != null
            && view.getClass().isInstance(receiver)
            && isUsable(receiver)
            && ((Pointer) view).address() == Args.address(receiver, "this");
    return isSame ? (T) receiver : view;
  }

  /**
   * Returns the record for a view at {@code address} that was got from something with this record.
   * A guard of that object's own bytes says nothing of other memory, so it is left out: a node's
   * neighbour outlives the node.
   */
  static Owner recordFor(Object view, long address, Owner source) {
    Owner record = source;
    while (record != null) {
      Owner.Guard guard = guardOf(record);
      if (guard instanceof Lineage.Tie tie && !tie.covers(address)) {
        record = tie.record();
      } else if (guard instanceof Watch watch && watch.isOfIterator()) {
        // An element outlives the iterator that gave it. Anything else may be in the iterator.
        SiteSearch search = new SiteSearch(address, sizeOf(view), useOf(view));
        Watch element = record.isLive() ? watch.ofElement(search, watch.origin.record()) : null;
        return element == null ? record : Owner.guarded(watch.origin.record(), element);
      } else if (guard instanceof WalkWatch walk) {
        Watch element = walk.ofElement(address, sizeOf(view), useOf(view), record);
        return element == null ? record : Owner.guarded(record, element);
      } else if (guard instanceof Watch watch && !watch.covers(address)) {
        Watch near = neighbour(view, address, watch.origin);
        record = watch.origin.record();
        if (near != null) {
          return Owner.guarded(record, near);
        }
      } else {
        break;
      }
    }
    return record;
  }

  private static Watch neighbour(Object view, long address, Origin origin) {
    long size = sizeOf(view);
    Use use = useOf(view);
    List<Site> sites =
        new SiteSearch(address, size, use).directlyIn(origin.shape(), origin.object());
    return Watch.ofView(origin, sites, address, size, use);
  }

  /** Returns the record's guard, or that of the one record that it stands for. */
  static Owner.Guard guardOf(Owner record) {
    Owner.Guard guard = record.guard();
    if (guard != null || !record.ownsNothing()) {
      return guard;
    }
    List<Owner> roots = record.roots();
    return roots.size() == 1 && roots.get(0).ownsNothing() ? guardOf(roots.get(0)) : null;
  }

  /** Returns the watch of a view with this record, or null. */
  static Watch watchOf(Owner record) {
    return record != null && guardOf(record) instanceof Watch watch && !watch.isOfIterator()
        ? watch
        : null;
  }

  /** Returns the record of what a wrapper was found in, if it is watched, or else its own. */
  static Owner unwatched(Object wrapper) {
    Owner record = Wrappers.owner(wrapper);
    Watch watch = watchOf(record);
    return watch == null ? record : watch.origin.record();
  }

  static long sizeOf(Object view) {
    return Math.max(1, ((Pointer) view).sizeof()) * Math.max(1, Wrappers.capacity(view));
  }

  private static Use useOf(Object view) {
    return Layouts.find(view.getClass()) instanceof NativeClass ? Use.OBJECT : Use.MEMORY;
  }

  // The rest serves `invalidates` rules. See Lineage.

  public static void under(Object result, Object source) {
    Lineage.place(result, source, Lineage.Kinship.UNDER);
  }

  public static void beside(Object result, Object source) {
    Lineage.place(result, source, Lineage.Kinship.BESIDE);
  }

  public static void elsewhere(Object result, Object source) {
    Lineage.place(result, source, Lineage.Kinship.ELSEWHERE);
  }

  public static void moveUnder(Object node, Object parent) {
    Lineage.move(node, parent);
  }

  public static void endAllUnder(Object node) {
    Lineage.end(node, false);
  }

  public static void endWithAllUnder(Object node) {
    Lineage.end(node, true);
  }
}
