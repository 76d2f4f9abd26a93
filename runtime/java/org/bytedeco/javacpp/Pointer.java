package org.bytedeco.javacpp;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.ref.Reference;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import org.bytedeco.javacpp.tools.PointerBufferPoolMXBean;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;
import org.sunda.internal.ownership.Collector;
import org.sunda.internal.ownership.Equality;
import org.sunda.internal.ownership.Governor;
import org.sunda.internal.ownership.Layout;
import org.sunda.internal.ownership.Layouts;
import org.sunda.internal.ownership.Ledger;
import org.sunda.internal.ownership.MemoryLimits;
import org.sunda.internal.ownership.Mutability;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.ownership.PointerAccess;
import org.sunda.internal.platform.AllocationTraces;
import org.sunda.internal.platform.ByteCounts;
import org.sunda.internal.platform.Host;
import org.sunda.internal.platform.Settings;
import org.sunda.internal.protocol.Checking;

/**
 * A native address, and the base of every class that wraps a C++ object.
 *
 * <p>A pointer either owns what it points to, or is a view. What it owns is freed exactly once: by
 * {@link #close()}, by a {@link PointerScope}, or after it becomes unreachable. Using it after that
 * throws a {@link NullPointerException}.
 *
 * <p>Like a {@link Buffer} it has a position, a limit and a capacity, counted in elements. A limit
 * or capacity of 0 means unknown.
 *
 * <p>It cannot be serialized. It is {@link Serializable} only so that the failure can say what to
 * do instead.
 */
@SuppressWarnings({"unchecked", "this-escape"})
public class Pointer implements AutoCloseable, Serializable {
  static {
    PointerAccess.install(PointerInternals.ACCESS);
    // A trimmed JDK may lack JMX.
    if (Settings.isOn("mxbean") && ModuleLayer.boot().findModule("java.management").isPresent()) {
      PointerBufferPoolMXBean.register();
    }
  }

  // JNI code built by JavaCPP finds these five fields by name, and makes wrappers without running a
  // constructor. So no field of this class may need an initialiser.
  protected long address;
  protected long position;
  protected long limit;
  protected long capacity;
  private Deallocator deallocator;

  /** Only serializers read it. They go by the fields' names, so they meet it before the owner. */
  private Object boundToProcess = ProcessBound.MARK;

  /** The record that this owns or views, if any. It stays after a close, to explain errors. */
  Owner owner;

  boolean owning;

  /** Whether this points into a typed pointer's allocation, whose extent the owner knows. */
  boolean inBlock;

  /** Whether Java has moved the address, which may then be outside that allocation. */
  boolean isOffset;

  /**
   * Whether a capacity of 0 means that no element is left, and not that their number is unknown.
   */
  boolean isAtEnd;

  /** Not zero if either of those is set, so that a call tests it and the position at once. */
  byte mayBeOutside;

  /** Whether a cast left the limit and capacity counted in elements of another type. */
  boolean reinterpreted;

  /** One of {@link Mutability}'s constants. */
  byte mutability;

  /** Whether this is a view of what C++ may have meant the caller to free. */
  boolean isUnclaimed;

  /** Whether this has allocated elements, and nothing has been put in them through it. */
  boolean isUnwritten;

  /** Set if this stands for a C++ string that C++ may change at any time. */
  FollowedText followed;

  /** Makes a null pointer. */
  public Pointer() {}

  /** Casts {@code p}, which may be null, to this class. The two share their ownership. */
  public Pointer(Pointer p) {
    if (p != null) {
      castFrom(p);
    }
  }

  /** Points into a direct buffer, and keeps it reachable. Any other buffer gives a null pointer. */
  public Pointer(Buffer b) {
    if (b != null && b.isDirect()) {
      position = b.position();
      limit = b.limit();
      capacity = b.capacity();
      address = Native.BACKEND.addressOf(b) - position * sizeof();
      reinterpreted = Memory.elementSize(b) != sizeof();
      ensureOwner().keep(b);
    }
  }

  private void castFrom(Pointer p) {
    address = p.liveAddress();
    position = p.position;
    limit = p.limit;
    capacity = p.capacity;
    deallocator = p.deallocator;
    owner = p.owner;
    owning = p.owning;
    inBlock = p.inBlock;
    isOffset = p.isOffset;
    followed = p.followed;
    setAtEnd(p.isAtEnd);
    reinterpreted = p.reinterpreted;
    mutability = p.mutability;
    if (p.getClass() == getClass() || p.getClass() == Pointer.class) {
      return;
    }
    reinterpreted = true;
    Layout target = Layouts.find(getClass());
    Layout source = target == null ? null : Layouts.find(p.getClass());
    // An array that Java allocated holds numbers. Only one of bytes may hold anything.
    if (inBlock && source == null && target != null && !target.isPlain() && p.sizeof() > 1) {
      throw new ClassCastException(
          "This " + p.getClass().getName() + " is not a " + getClass().getName());
    }
    if (source != null && source != target && address != 0) {
      long adjusted = target.addressOf(p);
      if (adjusted != address) {
        address = adjusted;
        position = 0;
        limit = 1;
        capacity = 1;
      }
    }
  }

  /** Called by JNI code built by JavaCPP, for an object that it has allocated. */
  void init(long allocatedAddress, long count, long ownerAddress, long deallocatorAddress) {
    if (ownerAddress == 0 || deallocatorAddress == 0) {
      view(allocatedAddress, count, null);
      return;
    }
    long bytes = count * sizeof();
    own(allocatedAddress, count, Owner.Holding.FOREIGN, deallocatorAddress, ownerAddress, bytes);
    deallocator = new NativeDeallocator(owner);
  }

  final void view(long newAddress, long count, Owner root) {
    // A scope finds a record through its wrapper, so it can no longer free this one.
    if (owning) {
      owner.track();
    }
    mutability = newAddress == address ? mutability : Mutability.WRITABLE;
    address = newAddress;
    position = 0;
    limit = count;
    capacity = count;
    isAtEnd = false;
    deallocator = null;
    owner = root;
    owning = false;
    inBlock = false;
    isUnclaimed = false;
    isUnwritten = false;
    reinterpreted = false;
  }

  final Owner own(
      long newAddress, long count, Owner.Holding holding, long deleter, long handle, long bytes) {
    PointerScope scope = PointerScope.accepting(this);
    Owner record = Owner.create(getClass(), holding, deleter, handle, null, bytes, scope != null);
    if (Settings.TRACES_ALLOCATIONS) {
      AllocationTraces.begin(record, getClass(), bytes);
    }
    if (newAddress != handle) {
      record.markIndirect();
    }
    view(newAddress, count, record);
    inBlock = holding == Owner.Holding.ARRAY;
    setAtEnd(inBlock && count == 0);
    owning = true;
    if (scope != null) {
      scope.push(this);
    }
    return record;
  }

  /** Allocates the elements of a typed pointer. */
  final void allocateBlock(long count, int unit) {
    if (count < 0) {
      throw new IllegalArgumentException("size is negative: " + count);
    }
    long block = count > Long.MAX_VALUE / unit ? 0 : Memory.allocateElements(count * unit);
    if (block == 0) {
      throw new OutOfMemoryError(
          "size is too large for a new " + getClass().getSimpleName() + ": " + count);
    }
    own(block, count, Owner.Holding.FOREIGN, Checking.blockDeleter(), block, count * unit);
    inBlock = true;
    isUnwritten = true;
  }

  final void setAtEnd(boolean atEnd) {
    isAtEnd = atEnd;
    mayBeOutside = (byte) (isOffset || atEnd || followed != null ? 1 : 0);
  }

  final void requireWritable(String name) {
    Mutability.requireWritable(PointerInternals.ACCESS, this, name);
    isUnwritten = false;
  }

  final Owner ensureOwner() {
    if (owner == null) {
      owner = Owner.unowned();
    }
    return owner;
  }

  /** Returns the address, or 0 once the object has been freed through any of its casts. */
  private long liveAddress() {
    FollowedText.catchUp(this);
    return owning && owner.hasEnded() ? 0 : address;
  }

  /** Frees native memory. It must not refer to its pointer, or that is never collected. */
  protected interface Deallocator {
    void deallocate();
  }

  /** The reference count of a native object. */
  protected interface ReferenceCounter {
    void retain();

    boolean release();

    int count();
  }

  /** Frees an object with the {@code static void deallocate(T)} method of its class {@code T}. */
  protected static class CustomDeallocator extends StaticMethodDeallocator {
    public CustomDeallocator(Pointer p) {
      super(p);
    }
  }

  /** Frees an object with a native function. */
  protected static class NativeDeallocator extends OwnerDeallocator {
    // JNI code built by JavaCPP reads this by name.
    private final long ownerAddress;

    NativeDeallocator(Owner owner) {
      super(owner);
      ownerAddress = owner.handle();
    }

    public long ownerAddress() {
      return ownerAddress;
    }

    public long deallocatorAddress() {
      return owner.deleter();
    }
  }

  /** Moves the address by {@code i} elements, and shrinks the limit and capacity to match. */
  protected <P extends Pointer> P offsetAddress(long i) {
    if (address != 0) {
      address += i * sizeof();
      isOffset |= i != 0;
    }
    setAtEnd(capacity > 0 && !reinterpreted ? i >= capacity : isAtEnd && i >= 0);
    // An unknown bound stays unknown when moving backwards.
    limit = limit == 0 ? 0 : Math.max(0, limit - i);
    capacity = capacity == 0 ? 0 : Math.max(0, capacity - i);
    return (P) this;
  }

  /** Gives {@code p} a {@link CustomDeallocator}. */
  protected static <P extends Pointer> P withDeallocator(P p) {
    return p.deallocator(new CustomDeallocator(p));
  }

  /** Writes a size in K, M, G or T, keeping at least three digits. */
  public static String formatBytes(long bytes) {
    return ByteCounts.format(bytes);
  }

  /** Reads a size such as {@code 512M}, or a percentage of {@code relativeMultiple}. */
  public static long parseBytes(String string, long relativeMultiple) throws NumberFormatException {
    return ByteCounts.parse(string, relativeMultiple);
  }

  /** Ends the threads that free unreachable objects, so that this class can be unloaded. */
  public static void interruptDeallocatorThread() {
    Governor.stop();
  }

  /** Frees, on this thread, the objects that the garbage collector has found unreachable. */
  public static void deallocateReferences() {
    Collector.drain();
  }

  /** Returns the limit on {@link #totalBytes()}, or 0 for none. */
  public static long maxBytes() {
    return MemoryLimits.MAX_BYTES;
  }

  /** Returns the size of all owned objects, without what they allocate themselves. */
  public static long totalBytes() {
    return Ledger.totalBytes();
  }

  /** Returns the number of owned objects. */
  public static long totalCount() {
    return Ledger.totalCount();
  }

  /** Returns the limit on {@link #physicalBytes()}, or 0 for none. */
  public static long maxPhysicalBytes() {
    return MemoryLimits.maxPhysicalBytes();
  }

  /** Gives the C library's free memory back to the system, and returns whether there was any. */
  public static boolean trimMemory() {
    return Host.SYSTEM.trimMalloc();
  }

  /** Returns the resident memory of this process, without mapped files. */
  public static long physicalBytes() {
    return Host.SYSTEM.residentBytes();
  }

  /** Returns {@link #physicalBytes()}, which needs no cheaper estimate. */
  public static long physicalBytesInaccurate(long maxSize) {
    return Host.SYSTEM.residentBytes();
  }

  public static long totalPhysicalBytes() {
    return Host.SYSTEM.totalBytes();
  }

  public static long availablePhysicalBytes() {
    return Host.SYSTEM.availableBytes();
  }

  /** Returns the address of a direct buffer's first element, and 0 for any other buffer. */
  protected static long getDirectBufferAddress(Buffer b) {
    if (b == null || !b.isDirect()) {
      return 0;
    }
    return Native.BACKEND.addressOf(b) - (long) b.position() * Memory.elementSize(b);
  }

  public static boolean isNull(Pointer p) {
    return p == null || p.liveAddress() == 0;
  }

  public boolean isNull() {
    return liveAddress() == 0;
  }

  /** Forgets the address. Whatever this owns is still freed as usual. */
  public void setNull() {
    address = 0;
  }

  public long address() {
    return liveAddress();
  }

  public long position() {
    return position;
  }

  public <P extends Pointer> P position(long position) {
    this.position = position;
    return (P) this;
  }

  public long limit() {
    FollowedText.catchUp(this);
    return limit;
  }

  public <P extends Pointer> P limit(long limit) {
    FollowedText.catchUp(this);
    this.limit = limit;
    return (P) this;
  }

  public long capacity() {
    FollowedText.catchUp(this);
    return capacity;
  }

  /** Sets both the capacity and the limit. */
  public <P extends Pointer> P capacity(long capacity) {
    FollowedText.catchUp(this);
    this.limit = capacity;
    this.capacity = capacity;
    isAtEnd = false;
    reinterpreted = false;
    return (P) this;
  }

  /** Returns what frees this object, which is also its {@link ReferenceCounter}, or null. */
  protected Deallocator deallocator() {
    if (!owning || owner.hasEnded()) {
      return null;
    }
    if (deallocator != null) {
      return deallocator;
    }
    return owner.deleter() != 0 ? new NativeDeallocator(owner) : new OwnerDeallocator(owner);
  }

  /** Frees what this owns, and from now on owns its address through {@code deallocator}. */
  protected <P extends Pointer> P deallocator(Deallocator deallocator) {
    if (deallocator instanceof OwnerDeallocator same && same.owner == owner) {
      return (P) this;
    }
    if (owning && owner.isInferred()) {
      // The program knows better how to free a factory's result.
      owner.disown();
      owning = false;
    } else if (owning) {
      owner.close();
      owner = null;
      owning = false;
      inBlock = false;
      this.deallocator = null;
    }
    if (deallocator instanceof OwnerDeallocator shared) {
      owner = shared.owner;
      owning = true;
    } else if (deallocator != null && !(deallocator instanceof Pointer p && p.isNull())) {
      ownThrough(deallocator);
    }
    return (P) this;
  }

  private void ownThrough(Deallocator custom) {
    isUnclaimed = false;
    PointerScope scope = PointerScope.accepting(this);
    long bytes = capacity > 0 ? capacity * Math.max(0, sizeof()) : 0;
    Owner source = owner;
    owner =
        Owner.create(
            getClass().getName(),
            Owner.Holding.FOREIGN,
            0,
            0,
            custom::deallocate,
            bytes,
            scope != null);
    if (Settings.TRACES_ALLOCATIONS) {
      AllocationTraces.begin(owner, getClass(), bytes);
    }
    owner.keep(source);
    owning = true;
    inBlock = false;
    if (scope != null) {
      scope.push(this);
    }
  }

  /** Calls {@link #releaseReference()}. Closing twice, or closing a view, does nothing. */
  @Override
  public void close() {
    if (isUnclaimed) {
      UnclaimedResults.warnOnce(getClass());
    }
    releaseReference();
  }

  /** Frees the object now, whatever its reference count. */
  public void deallocate() {
    deallocate(true);
  }

  /** With false, only stops the collector from freeing the object, and the totals counting it. */
  public void deallocate(boolean deallocate) {
    if (!owning) {
      return;
    }
    if (!deallocate) {
      owner.untrack();
    } else if (owner.close()) {
      address = 0;
    }
  }

  /** Adds a reference, so that the object survives one more close, such as its scope's. */
  public <P extends Pointer> P retainReference() {
    // A callback's argument has a record of its own, which then outlasts the callback.
    if (owning || (owner != null && owner.isLoan())) {
      owner.retain();
    }
    return (P) this;
  }

  /** Drops a reference, frees the object if none is left, and returns whether it did. */
  public boolean releaseReference() {
    if (owning && owner.release()) {
      address = 0;
      return true;
    }
    return false;
  }

  /** Returns the reference count, which starts at 0, or -1 if this owns nothing. */
  public int referenceCount() {
    return owning ? owner.referenceCount() : -1;
  }

  /** Returns the offset in bytes of a C++ field, or -1 if it is unknown. */
  public static int offsetof(Class<? extends Pointer> type, String member) {
    return type == Pointer.class ? -1 : Sizes.offsetOf(Sizes.initialized(type), member);
  }

  public int offsetof(String member) {
    return offsetof(getClass(), member);
  }

  /** Returns the size in bytes of one element. */
  public static int sizeof(Class<? extends Pointer> type) {
    return Sizes.sizeOf(Sizes.initialized(type));
  }

  /** Returns the size in bytes of one element. A plain {@code Pointer} counts in bytes. */
  public int sizeof() {
    return getClass() == Pointer.class ? 1 : Sizes.sizeOf(getClass());
  }

  /**
   * Returns a buffer with this position and limit, or with one element if the limit is unknown. The
   * buffer keeps the memory from being collected, but must not be used after a close.
   */
  public ByteBuffer asByteBuffer() {
    return PointerInternals.ACCESS.baseOrNull(this, "this") == 0 ? null : Buffers.over(this);
  }

  /** Like {@link #asByteBuffer()}; typed pointers return a buffer of their type. */
  public Buffer asBuffer() {
    return asByteBuffer();
  }

  /** C's {@code malloc}: the result is not owned, and is null on failure. */
  public static Pointer malloc(long size) {
    return CMemory.malloc(size);
  }

  public static Pointer calloc(long n, long size) {
    return CMemory.calloc(n, size);
  }

  public static Pointer realloc(Pointer p, long size) {
    return CMemory.realloc(p, size);
  }

  public static void free(Pointer p) {
    CMemory.free(p);
  }

  /** C's {@code memchr}. As for all of {@code mem*}, positions count in bytes. */
  public static Pointer memchr(Pointer p, int ch, long size) {
    return CMemory.memchr(p, ch, size);
  }

  public static int memcmp(Pointer p1, Pointer p2, long size) {
    return CMemory.memcmp(p1, p2, size);
  }

  public static Pointer memcpy(Pointer dst, Pointer src, long size) {
    return CMemory.memmove(dst, src, size);
  }

  public static Pointer memmove(Pointer dst, Pointer src, long size) {
    return CMemory.memmove(dst, src, size);
  }

  public static Pointer memset(Pointer dst, int ch, long size) {
    return CMemory.memset(dst, ch, size);
  }

  public <P extends Pointer> P getPointer() {
    return getPointer(0);
  }

  /** Returns a new wrapper of this class whose address is {@code i} elements further. */
  public <P extends Pointer> P getPointer(long i) {
    return (P) getPointer(getClass(), i);
  }

  public <P extends Pointer> P getPointer(Class<P> type) {
    return getPointer(type, 0);
  }

  /** Casts to {@code type}, rescales the bounds, and moves by {@code i} of its elements. */
  public <P extends Pointer> P getPointer(Class<P> type, long i) {
    P cast = Casts.cast(type, this);
    int from = sizeof();
    int to = cast.sizeof();
    if (cast.address == liveAddress() && from > 0 && to > 0) {
      cast.position = position * from / to;
      cast.limit = limit * from / to;
      cast.capacity = capacity * from / to;
      cast.reinterpreted = reinterpreted;
    }
    return cast.offsetAddress(i);
  }

  /** Copies the bytes of {@code p}, from its position to its limit, to this position. */
  public <P extends Pointer> P put(Pointer p) {
    requireWritable("this");
    PointerInternals.ACCESS.base(p, "p");
    long bytes = Bounds.remainingBytes(p);
    Memory.copy(Bounds.atPosition(p, bytes, "p"), Bounds.atPosition(this, bytes, "this"), bytes);
    Reference.reachabilityFence(p);
    Reference.reachabilityFence(this);
    return (P) this;
  }

  /** Sets every byte from the position to the limit. */
  public <P extends Pointer> P fill(int b) {
    requireWritable("this");
    long bytes = Bounds.remainingBytes(this);
    Memory.fill(Bounds.atPosition(this, bytes, "this"), bytes, b);
    Reference.reachabilityFence(this);
    return (P) this;
  }

  public <P extends Pointer> P zero() {
    return fill(0);
  }

  /**
   * Compares address, position and class, where a plain {@code Pointer} matches any class. A null
   * pointer equals {@code null}. A class with {@code operator==} compares by that instead.
   */
  @Override
  public boolean equals(Object obj) {
    if (obj == null) {
      return isNull();
    }
    return obj == this
        || (obj instanceof Pointer other
            && isSameObject(other)
            && !Equality.hasValue(this)
            && !Equality.hasValue(other));
  }

  final boolean isSameObject(Pointer other) {
    return (other.getClass() == getClass()
            || other.getClass() == Pointer.class
            || getClass() == Pointer.class)
        && liveAddress() == other.liveAddress()
        && position == other.position;
  }

  @Override
  public int hashCode() {
    return (int) liveAddress();
  }

  @Override
  public String toString() {
    return getClass().getName()
        + ("[address=0x" + Long.toHexString(liveAddress()))
        + (",position=" + position + ",limit=" + limit + ",capacity=" + capacity)
        + (",deallocator=" + deallocator() + "]");
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    ProcessBound.refuse(this, out);
  }

  private void readObject(ObjectInputStream in) throws IOException {
    throw ProcessBound.refusal(this);
  }
}
