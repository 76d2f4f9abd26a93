package org.sunda.internal.ownership;

import org.sunda.internal.protocol.Holdings;

/** Looks into one keeper's C++ object for the addresses that it has. */
public final class Sight {
  private final Owner owner;
  private volatile Extent extent;
  private int lastCount;
  private volatile boolean isCountingCalls;
  private volatile int calls;
  private volatile BufferWatch buffers;

  Sight(Owner owner) {
    this.owner = owner;
    locate(owner.extent());
  }

  /** Returns null if the object cannot be looked into. */
  public Extent extent() {
    return extent;
  }

  /** Says where the object is, if its record did not know. */
  public void locate(Extent whole) {
    if (extent == null && whole != null && whole.layout() != null) {
      extent = whole;
    }
  }

  long holdings() {
    return extent == null ? Holdings.HIDDEN : extent.layout().holdings();
  }

  boolean hasContainers() {
    return extent != null && extent.layout().hasContainers();
  }

  /** Whether a look takes in the part of the keeper that is at this address. */
  boolean covers(long address) {
    return extent != null && extent.contains(address);
  }

  Addresses look() {
    Addresses found = extent.addresses();
    lastCount = found.count();
    return found;
  }

  /** Answers while a call is inside, when only the object's own bytes can be read. */
  boolean mayHave(Extent object) {
    if (extent == null || owner.isFreed()) {
      return false;
    }
    Addresses found = new Addresses();
    extent.layout().readPointers(extent.address(), found);
    return hasContainers() || found.reachesOnce(object);
  }

  int lastCount() {
    return lastCount;
  }

  /** Returns a number that changes whenever a call leaves the keeper, from now on. */
  public int calls() {
    if (!isCountingCalls) {
      isCountingCalls = true;
      owner.addChores();
    }
    return calls;
  }

  synchronized BufferWatch buffers() {
    if (buffers == null) {
      buffers = new BufferWatch();
    }
    return buffers;
  }

  /** Returns whether anything wants to know of the next call too. */
  boolean noteCall() {
    if (isCountingCalls) {
      calls = calls + 1;
    }
    return (buffers != null && checkBuffers()) || isCountingCalls;
  }

  /** The last call to leave does it, so that none is changing what the guards read. */
  private boolean checkBuffers() {
    if (!owner.tryExclude()) {
      return true;
    }
    try {
      return !owner.isFreed() && buffers.check();
    } finally {
      owner.admit();
    }
  }
}
