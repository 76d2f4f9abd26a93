package org.bytedeco.javacpp;

import org.sunda.internal.Owner;
import org.sunda.internal.PointerAccess;

/** Opens the state of {@link Pointer} to Sunda's internals, without making it public. */
final class PointerInternals extends PointerAccess {
  @Override
  protected long address(Pointer wrapper) {
    return wrapper.address;
  }

  @Override
  protected long position(Pointer wrapper) {
    return wrapper.position;
  }

  @Override
  protected long limit(Pointer wrapper) {
    return wrapper.limit;
  }

  @Override
  protected long capacity(Pointer wrapper) {
    return wrapper.capacity;
  }

  @Override
  protected Owner owner(Pointer wrapper) {
    return wrapper.owner;
  }

  @Override
  protected Owner ensureOwner(Pointer wrapper) {
    return wrapper.ensureOwner();
  }

  @Override
  protected boolean isOwning(Pointer wrapper) {
    return wrapper.owning;
  }

  @Override
  protected void setAddress(Pointer wrapper, long address) {
    if (address != 0 && wrapper.owner != null && !wrapper.owner.isLive()) {
      wrapper.view(address, 0, null);
    }
    wrapper.inBlock &= address == wrapper.address;
    wrapper.address = address;
  }

  @Override
  protected void view(Pointer wrapper, long address, long count, Owner root) {
    wrapper.view(address, count, root);
  }

  @Override
  protected Owner own(
      Pointer wrapper,
      long address,
      long count,
      Owner.Holding holding,
      long deleter,
      long handle,
      long bytes) {
    return wrapper.own(address, count, holding, deleter, handle, bytes);
  }
}
