package org.bytedeco.javacpp;

import org.sunda.internal.ownership.Owner;

/** An owner record, as {@link Pointer#deallocator()} shows it. */
class OwnerDeallocator implements Pointer.Deallocator, Pointer.ReferenceCounter {
  final Owner owner;

  OwnerDeallocator(Owner owner) {
    this.owner = owner;
  }

  @Override
  public void deallocate() {
    owner.close();
  }

  @Override
  public void retain() {
    owner.retain();
  }

  @Override
  public boolean release() {
    return owner.release();
  }

  @Override
  public int count() {
    return owner.referenceCount();
  }

  @Override
  public String toString() {
    return owner.deleter() == 0
        ? "Deallocator[in Java]"
        : ("NativeDeallocator[ownerAddress=0x" + Long.toHexString(owner.handle()))
            + (",deallocatorAddress=0x" + Long.toHexString(owner.deleter()) + "]");
  }
}
