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
    Owner owner = Wrappers.ensureOwner(wrapper);
    if (!JavaSubclass.give(owner, name)) {
      owner.markMoved();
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
    String obstacle = owner == null ? null : obstacle(wrapper, owner, needed);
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
      case ALONE, INERT, FOREIGN -> needed == Holding.ALONE ? null : "it is no array.";
    };
  }
}
