package org.bytedeco.javacpp;

import org.sunda.internal.ownership.Mutability;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.ownership.PointerAccess;
import org.sunda.internal.ownership.PointerBounds;

/** Opens the state of {@link Pointer} to Sunda's internals, without making it public. */
final class PointerInternals extends PointerAccess {
  static final PointerInternals ACCESS = new PointerInternals();

  private PointerInternals() {}

  @Override
  public long address(Object wrapper) {
    return ((Pointer) wrapper).address;
  }

  @Override
  public long position(Object wrapper) {
    return ((Pointer) wrapper).position;
  }

  @Override
  public long limit(Object wrapper) {
    return ((Pointer) wrapper).limit;
  }

  @Override
  public long capacity(Object wrapper) {
    return ((Pointer) wrapper).capacity;
  }

  @Override
  public PointerBounds bounds() {
    return new BoundsInternals();
  }

  @Override
  public Owner owner(Object object) {
    return object instanceof Pointer wrapper ? wrapper.owner : null;
  }

  @Override
  public Owner ensureOwner(Object wrapper) {
    return ((Pointer) wrapper).ensureOwner();
  }

  @Override
  public boolean isOwning(Object object) {
    return object instanceof Pointer wrapper && wrapper.owning;
  }

  @Override
  public void setAddress(Object object, long address) {
    Pointer wrapper = (Pointer) object;
    if (address != 0 && wrapper.owner != null && !wrapper.owner.isLive()) {
      wrapper.view(address, 0, null);
    }
    if (address != wrapper.address) {
      wrapper.mutability = Mutability.WRITABLE;
    }
    wrapper.inBlock &= address == wrapper.address;
    wrapper.address = address;
  }

  @Override
  public byte mutability(Object wrapper) {
    return ((Pointer) wrapper).mutability;
  }

  @Override
  public void setMutability(Object wrapper, byte mutability) {
    ((Pointer) wrapper).mutability = mutability;
  }

  @Override
  public void markUnclaimed(Object wrapper) {
    ((Pointer) wrapper).isUnclaimed = true;
  }

  @Override
  public boolean isUnclaimed(Object wrapper) {
    return ((Pointer) wrapper).isUnclaimed;
  }

  @Override
  public void adopt(Object wrapper, Owner record) {
    ((Pointer) wrapper).owner = record;
    ((Pointer) wrapper).owning = true;
  }

  @Override
  public void leaveScope(Object object) {
    Pointer wrapper = (Pointer) object;
    PointerScope scope = PointerScope.accepting(wrapper);
    if (scope != null && wrapper.referenceCount() > 0) {
      scope.detach(wrapper.retainReference());
    }
  }

  @Override
  public void view(Object wrapper, long address, long count, Owner root) {
    ((Pointer) wrapper).view(address, count, root);
  }

  @Override
  public Owner own(
      Object wrapper,
      long address,
      long count,
      Owner.Holding holding,
      long deleter,
      long handle,
      long bytes) {
    return ((Pointer) wrapper).own(address, count, holding, deleter, handle, bytes);
  }
}
