package org.sunda.internal.call;

import org.sunda.internal.ownership.Owner;

/** For hand-written members: views of memory whose extent C++ knows. */
public final class Regions {
  private Regions() {}

  /**
   * Points the wrapper at an address in a region, whose bounds hold for its casts too.
   *
   * @param holder a new object that keeps the region in being. It leaves its scope, and is freed
   *     once no view is left.
   */
  public static <T> T view(
      T wrapper, long address, Object holder, long start, long bytes, Owner.Guard guard) {
    Owner root = Wrappers.owner(Wrappers.leaveScope(holder));
    Wrappers.view(wrapper, address, 0, Owner.region(root, guard, start, bytes));
    Wrappers.bounds().boundByRecord(wrapper);
    return wrapper;
  }
}
