package org.sunda.internal.upcall;

import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import org.sunda.internal.Memory;
import org.sunda.internal.Owner;
import org.sunda.internal.Wrappers;

/** One call from C++: a {@code sunda::Frame}, or the arguments of a C function pointer. */
public final class Frame implements Owner.Guard {
  private static final long RESULT = 8;
  private static final long THROWN = 16;
  private static final long MESSAGE = 24;
  private static final int MESSAGE_BYTES = 232;

  private final long address;
  private final long[] arguments;
  private final MemorySegment struct;
  private Owner lifetime;
  private boolean hasReturned;
  private Object kept;

  Frame(long address) {
    this.address = address;
    this.arguments = null;
    this.struct = null;
  }

  /** {@code struct} is where the result goes, if it is a struct. */
  Frame(long[] arguments, MemorySegment struct) {
    this.address = 0;
    this.arguments = arguments;
    this.struct = struct;
  }

  public long word(int index) {
    return arguments != null
        ? arguments[index]
        : Memory.getLong(Memory.getLong(address) + (long) index * Long.BYTES);
  }

  /** Returns the address of the caller's {@code sunda::Returned}. */
  public long result() {
    return Memory.getLong(address + RESULT);
  }

  /** Copies the struct that a C function pointer returns. */
  public void returnStruct(long source) {
    struct.copyFrom(Memory.segment(source, struct.byteSize()));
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

  /** Has C++ throw, with {@code thrown} held for when that reaches Java again. */
  void fail(Throwable thrown) {
    Memory.putLong(address + THROWN, Holds.add(new Holds.Strong(thrown, null, null)));
    byte[] message = describe(thrown).getBytes(StandardCharsets.UTF_8);
    int length = Math.min(message.length, MESSAGE_BYTES - 1);
    MemorySegment.copy(
        MemorySegment.ofArray(message), 0, Memory.segment(address + MESSAGE, length), 0, length);
    Memory.putByte(address + MESSAGE + length, (byte) 0);
  }

  private static String describe(Throwable thrown) {
    try {
      return String.valueOf(thrown.toString());
    } catch (RuntimeException | Error fromUserCode) {
      return thrown.getClass().getName();
    }
  }
}
