package org.sunda.internal.upcall;

import org.sunda.internal.call.Wrappers;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.protocol.FrameStruct;

/** One call from C++: a {@link FrameStruct}, or the arguments of a C function pointer. */
public final class Frame implements Owner.Guard {
  private final long address;
  private final long[] arguments;
  private final byte[] struct;
  private Owner lifetime;
  private boolean hasReturned;
  private Object kept;

  Frame(long address) {
    this.address = address;
    this.arguments = null;
    this.struct = null;
  }

  /** {@code struct} is where the result goes, if it is a struct. */
  Frame(long[] arguments, byte[] struct) {
    this.address = 0;
    this.arguments = arguments;
    this.struct = struct;
  }

  public long word(int index) {
    return arguments != null
        ? arguments[index]
        : Memory.getLong(FrameStruct.arguments(address) + (long) index * Long.BYTES);
  }

  /** Returns the address of the caller's {@code sunda::Returned}. */
  public long result() {
    return FrameStruct.result(address);
  }

  /** Copies the struct that a C function pointer returns. */
  public void returnStruct(long source) {
    Memory.read(source, struct, 0, struct.length);
  }

  /** Returns the source for arguments that may not outlast this call. */
  public Owner lifetime() {
    if (lifetime == null) {
      lifetime = Owner.guarded(null, this);
    }
    return lifetime;
  }

  @Override
  public String whyInvalid() {
    return hasReturned ? "was lent to a callback that has returned. Copy it in the callback" : null;
  }

  /** Keeps a result that C++ gets the address of. */
  public void keep(Object result) {
    Owner owner = Wrappers.owner(result);
    kept = owner != null ? owner : result;
  }

  /** Ends the call, and returns what is to be kept. */
  Object end() {
    hasReturned = true;
    return kept;
  }
}
