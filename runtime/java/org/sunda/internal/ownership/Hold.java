package org.sunda.internal.ownership;

import java.lang.ref.WeakReference;
import java.util.function.BooleanSupplier;

/**
 * One stored address, as the object at that address knows of it. It keeps nothing alive, so that a
 * logger does not keep all that ever wrote to it.
 */
final class Hold {
  /**
   * The keeper's end, which its holds share.
   *
   * @param isGone whether the keeper's C++ object has been freed
   */
  record Keeper(WeakReference<Owner> record, Cleanup cleanup, BooleanSupplier isGone) {}

  final Keeper keeper;
  final long address;
  final boolean isFromConstruction;
  // By the last look into the keeper.
  volatile boolean isInForce;
  // Whether it is in force only because there has been no look since it was stored.
  volatile boolean isUnchecked;
  volatile boolean isDropped;
  // Whether the program has since given the address back to the object that handed it out.
  volatile boolean isGivenBack;

  Hold(Keeper keeper, long address, boolean isFromConstruction) {
    this.keeper = keeper;
    this.address = address;
    this.isFromConstruction = isFromConstruction;
  }

  boolean isOver() {
    return isDropped || keeper.isGone().getAsBoolean();
  }
}
