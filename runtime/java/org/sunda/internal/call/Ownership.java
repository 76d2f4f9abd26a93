package org.sunda.internal.call;

import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.ownership.Owner.Holding;

/** Hands objects over to C++, which will free them. */
public final class Ownership {
  private Ownership() {}

  /** After this the wrapper and its views throw, unless it is a Java subclass. */
  public static void give(Object wrapper, String name) {
    if (Wrappers.baseOrNull(givable(wrapper, name), name) == 0) {
      return;
    }
    Tenure.makeWayFor(wrapper);
    Owner owner = Wrappers.ensureOwner(wrapper);
    if (!JavaSubclass.give(owner, name)) {
      owner.markMoved();
    }
  }

  /** Ends the wrapper before a call that frees its object. */
  public static void destroying(Object wrapper, String name) {
    if (wrapper == null || Wrappers.address(wrapper) == 0) {
      return;
    }
    Owner owner = Wrappers.owner(wrapper);
    if (!Wrappers.isOwning(wrapper)) {
      Views.endWithAllUnder(wrapper);
      // The record is that of what it came from, which lives on.
      owner = Owner.unowned();
      Wrappers.view(wrapper, Wrappers.address(wrapper), 0, owner);
    } else if (owner.holding() != Holding.ARRAY) {
      requireGivable(wrapper, Holding.ALONE, name);
    }
    if (!JavaSubclass.give(owner, name)) {
      owner.markDestroyed();
    }
  }

  /**
   * The same, where only the function's name says so. It may just empty a struct that Java made.
   */
  public static void destroyingIfNew(Object wrapper, String name) {
    if (isFromFactory(wrapper) || Wrappers.isUnclaimed(wrapper)) {
      destroying(wrapper, name);
    }
  }

  /** For a call whose name says that a parent takes this child, and so may free it. */
  public static void disownIfNew(Library library, Object parent, Object wrapper) {
    if (isFromFactory(wrapper) && Wrappers.owner(wrapper).isLive()) {
      Copies.copied(library, parent, wrapper);
      library.statics().forget(Wrappers.address(wrapper));
      disown(library, wrapper);
      Wrappers.view(wrapper, Wrappers.address(wrapper), Wrappers.capacity(wrapper), null);
    }
  }

  private static boolean isFromFactory(Object wrapper) {
    return Wrappers.isOwning(wrapper) && Wrappers.owner(wrapper).isInferred();
  }

  /** Lets go of what the object kept, once the call has freed it. */
  public static void destroyed(Library library, Object wrapper) {
    Owner owner = Wrappers.owner(wrapper);
    if (owner != null && owner.isDestroyed()) {
      library.statics().forget(Wrappers.address(wrapper));
      owner.letGoOfAll();
    }
  }

  /** For a call that may free the object, as one does that counts references. */
  public static void disown(Library library, Object wrapper) {
    Owner owner = Wrappers.isOwning(wrapper) ? Wrappers.owner(wrapper) : null;
    if (owner != null && owner.holding() == Holding.ALONE && owner.callback() == null) {
      keepLinks(library, owner);
      owner.disown();
    }
  }

  /** For a call that might take over a factory's result. Only a close frees that from now on. */
  public static void lend(Library library, Object wrapper) {
    Owner owner = isFromFactory(wrapper) ? Wrappers.owner(wrapper) : null;
    if (owner != null && !owner.isLeftToClose()) {
      keepLinks(library, owner);
      owner.leaveToClose();
    }
  }

  /** The object may now outlive its wrapper, and so must what it points at. */
  private static void keepLinks(Library library, Owner owner) {
    if (owner.hasDependencies()) {
      library.statics().keep(owner);
    }
  }

  /** Marks a view of what a C++ pointer owns, so that it cannot be given to another. */
  public static <T> T held(T view) {
    if (view instanceof Pointer) {
      Wrappers.ensureOwner(view);
    }
    return view;
  }

  /** Returns the wrapper if {@link #give} would take it, so that a call gives all or nothing. */
  public static <T> T givable(T wrapper, String name) {
    requireGivable(wrapper, Holding.ALONE, name);
    return wrapper;
  }

  static void requireGivable(Object wrapper, Holding needed, String name) {
    Owner owner = Wrappers.baseOrNull(wrapper, name) == 0 ? null : Wrappers.owner(wrapper);
    String obstacle = owner == null || owner.isLoan() ? null : obstacle(wrapper, owner, needed);
    if (obstacle != null) {
      throw new IllegalArgumentException("C++ would free " + name + ", but " + obstacle);
    }
  }

  private static String obstacle(Object wrapper, Owner owner, Holding needed) {
    if (!Wrappers.isOwning(wrapper)) {
      return "it belongs to another object. If the function that returned it gives it to its"
          + " caller, say so with returns = \"owned\" in sunda.toml.";
    }
    if (Wrappers.position(wrapper) != 0) {
      return "its position is not zero.";
    }
    return switch (owner.holding()) {
      case SHARED, INTRUSIVE -> "it is shared.";
      case BOXED -> "it has a deleter of its own.";
      case ARRAY -> needed == Holding.ARRAY ? null : "it is an array.";
      case ALONE, INERT, QUIET, FOREIGN -> needed == Holding.ALONE ? null : "it is no array.";
    };
  }
}
