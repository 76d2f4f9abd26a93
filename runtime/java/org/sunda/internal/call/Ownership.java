package org.sunda.internal.call;

import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.Owner;
import org.sunda.internal.Wrappers;
import org.sunda.internal.upcall.Peers;

/** Hands objects over to C++, which will free them. */
public final class Ownership {
  private Ownership() {}

  /** After this the wrapper and its views throw, unless it is a Java subclass. */
  public static void give(Object wrapper, String name) {
    if (Wrappers.baseOrNull(wrapper, name) == 0) {
      return;
    }
    Owner owner = Wrappers.owner(wrapper);
    if (owner == null) {
      Wrappers.ensureOwner(wrapper).markMoved();
      return;
    }
    String obstacle = obstacle((Pointer) wrapper, owner);
    if (obstacle != null) {
      throw new IllegalArgumentException("C++ would free " + name + ", but " + obstacle);
    }
    if (!Peers.give(owner, name)) {
      owner.markMoved();
    }
  }

  private static String obstacle(Pointer wrapper, Owner owner) {
    if (!Wrappers.isOwning(wrapper)) {
      return "it belongs to another object. If the function that returned it gives it to its"
          + " caller, say so with returns = \"owned\" in sunda.toml.";
    }
    return switch (owner.holding()) {
      case SHARED, INTRUSIVE -> "it is shared.";
      case ARRAY -> "it is an array.";
      case ALONE, FOREIGN -> Wrappers.position(wrapper) == 0 ? null : "its position is not zero.";
    };
  }
}
