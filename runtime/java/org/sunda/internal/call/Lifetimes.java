package org.sunda.internal.call;

import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.ownership.Owner;

/**
 * Makes the life of one object depend on that of another. A source is a wrapper, an owner record, a
 * lambda or null.
 *
 * <p>For {@code Cursor* Table::open()}, generated code says {@code borrow(result, this)}: the
 * cursor keeps its table alive, and throws once that is closed. {@link Keepers} is for what a call
 * stores in an object that was there before.
 *
 * <p>An object made from one of its own class takes over that one's dependencies instead of
 * depending on it, so that a loop such as {@code it = it.next()} grows no chain.
 */
public final class Lifetimes {
  private Lifetimes() {}

  static Owner recordOf(Object source) {
    return source instanceof Owner owner ? owner : Wrappers.owner(source);
  }

  /** Whether C++ would call into Java through a source. */
  public static boolean leadsToJava(Object source) {
    if (source instanceof Pointer) {
      return Wrappers.isOwning(source) && Wrappers.owner(source).callback() != null;
    }
    return source instanceof Owner owner ? owner.callback() != null : source != null;
  }

  /** Makes {@code result} keep {@code source} alive, and throw once that is closed. */
  public static <T> T borrow(T result, Object source) {
    return depend(result, source, true);
  }

  /** Makes {@code result} keep {@code source} alive. */
  public static <T> T keep(T result, Object source) {
    return depend(result, source, false);
  }

  private static <T> T depend(T result, Object source, boolean isChecked) {
    if (isSibling(result, source)) {
      return inherit(result, source);
    }
    Owner root = recordOf(source);
    if (result != null && root != null && root != Wrappers.owner(result)) {
      link(ownRecord(result), root, isChecked);
    }
    return result;
  }

  /** Makes a view one of {@code source} if it lies in its bytes, and else keeps {@code source}. */
  public static <T> T viewOrKeep(T view, Object source) {
    if (view == null || Wrappers.owner(source) == null || Wrappers.isOwning(view)) {
      return view;
    }
    long address = ((Pointer) view).address();
    Pointer candidate = (Pointer) source;
    long bytes = Math.max(1, Wrappers.capacity(source)) * candidate.sizeof();
    if (address >= candidate.address() && address < candidate.address() + bytes) {
      Wrappers.view(view, address, Wrappers.capacity(view), Wrappers.owner(source));
      return view;
    }
    return keep(view, source);
  }

  /** Gives {@code result} the dependencies of {@code source}. */
  public static <T> T inherit(T result, Object source) {
    Owner from = recordOf(source);
    if (result != null && from != null) {
      Owner record = ownRecord(result);
      if (!Wrappers.isOwning(source)) {
        // What a view points at can only be known to last as long as its root.
        link(record, from, false);
        return result;
      }
      for (Owner root : from.roots()) {
        record.borrowFrom(root);
      }
      inheritKept(result, source, Copies.Likeness.DERIVED);
    }
    return result;
  }

  /** Makes a copy keep alive what its original does. */
  public static void inheritKept(Object copy, Object original) {
    inheritKept(copy, original, Copies.Likeness.SAME);
  }

  private static void inheritKept(Object copy, Object original, Copies.Likeness likeness) {
    Owner from = recordOf(original);
    Owner to = recordOf(copy);
    if (from != null && to != null && from != to) {
      for (Object kept : from.plainlyKept()) {
        SharedKeepAlives.keep(to, kept);
        to.keep(kept);
      }
      Copies.copyAll(copy, original, likeness);
    }
  }

  private static boolean isSibling(Object result, Object source) {
    return Wrappers.isOwning(result)
        && Wrappers.isOwning(source)
        && result.getClass() == source.getClass();
  }

  /**
   * A view shares its root's record, so it needs one of its own before it can have other
   * dependencies.
   */
  private static Owner ownRecord(Object wrapper) {
    Owner shared = Wrappers.owner(wrapper);
    if (Wrappers.isOwning(wrapper)) {
      return shared;
    }
    Owner record = Owner.unowned();
    if (shared != null) {
      link(record, shared, true);
    }
    Wrappers.view(wrapper, ((Pointer) wrapper).address(), Wrappers.capacity(wrapper), record);
    return record;
  }

  /** Links through a record that only has dependencies, to what is behind it. */
  private static void link(Owner record, Owner target, boolean isChecked) {
    if (target.isOnlyDependencies()) {
      for (Owner root : target.roots()) {
        link(record, root, isChecked);
      }
      inheritKept(record, target);
    } else if (isChecked) {
      record.borrowFrom(target);
    } else {
      record.keep(target);
    }
  }
}
