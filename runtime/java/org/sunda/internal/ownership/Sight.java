package org.sunda.internal.ownership;

import java.util.concurrent.atomic.AtomicInteger;
import org.sunda.internal.protocol.Holdings;

/** Looks into one keeper's C++ object for the addresses that it has. */
public final class Sight {
  private final Owner owner;
  private volatile Extent extent;
  private int lastCount;
  private final AtomicInteger calls = new AtomicInteger();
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
    owner.followCalls();
    return calls.get();
  }

  synchronized BufferWatch buffers() {
    if (buffers == null) {
      buffers = new BufferWatch();
      owner.followCalls();
    }
    return buffers;
  }

  void noteCall() {
    calls.incrementAndGet();
    if (buffers != null && !buffers.isEmpty() && !tryCheckBuffers() && !owner.isOccupied()) {
      // Another thread is looking into the object, and checks no buffers.
      owner.waitUntilAdmitted();
      tryCheckBuffers();
    }
  }

  /** The last call to leave does it, so that none is changing what the guards read. */
  private boolean tryCheckBuffers() {
    if (!owner.tryExclude()) {
      return false;
    }
    try {
      if (!owner.isFreed()) {
        buffers.check();
      }
      return true;
    } finally {
      owner.admit();
    }
  }
}
