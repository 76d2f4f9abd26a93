package org.sunda.internal.call;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.bridge.Failures;
import org.sunda.internal.memory.Native;
import org.sunda.internal.ownership.Addresses;
import org.sunda.internal.ownership.Ledger;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.platform.Unloading;
import org.sunda.internal.protocol.FailureStruct;

/**
 * Keeps the object that C++ threw, and wraps it when asked to. It joins no scope, since its
 * exception is about to leave those that are open. Until it is asked for it is not among {@code
 * Pointer.totalCount()}, so that a program which closes all that it has still counts none.
 */
final class ThrownObject implements Supplier<Pointer> {
  /** Frees the object. It must not lead to the record, or that would never be collected. */
  private static final class Release implements Runnable {
    private final long failure;
    private final AtomicBoolean isUncounted = new AtomicBoolean(true);
    private Remains remains;
    private boolean hasRun;

    Release(long failure) {
      this.failure = failure;
    }

    void startCounting() {
      if (isUncounted.getAndSet(false)) {
        Ledger.leaveUncounted(-1);
      }
    }

    synchronized boolean keep(Remains kept) {
      if (!hasRun) {
        kept.retain();
        remains = kept;
      }
      return !hasRun;
    }

    @Override
    public synchronized void run() {
      hasRun = true;
      startCounting();
      Native.call(FailureStruct.destroy(failure), failure);
      if (remains != null) {
        remains.release();
        remains = null;
      }
    }
  }

  /**
   * The objects of an exception and of its causes.
   *
   * @param failures the {@link Failures#count} before it
   */
  private record Latest(int failures, List<WeakReference<ThrownObject>> objects) {}

  private static final ThreadLocal<Latest> LATEST = Unloading.newThreadLocal();

  private final NativeClass type;
  private final long address;
  private final Release release;
  private final Owner record;
  private Pointer wrapper;

  private ThrownObject(NativeClass type, long address, Release release) {
    this.type = type;
    this.address = address;
    this.release = release;
    Ledger.leaveUncounted(1);
    record = Owner.create(type.javaClass(), Owner.Holding.FOREIGN, 0, address, release, 0, false);
  }

  /** Returns null if memory is short, since the exception matters more than its object. */
  static ThrownObject retain(long failure, NativeClass type, long address) {
    long retained = Native.call(FailureStruct.retain(failure), failure);
    if (retained == 0) {
      return null;
    }
    try {
      Release release = new Release(retained);
      ThrownObject thrown = new ThrownObject(type, address, release);
      LATEST.get().objects().add(new WeakReference<>(thrown));
      return thrown;
    } catch (OutOfMemoryError pastLimit) {
      return null;
    }
  }

  /** Call this before reading an exception that is no other's cause. */
  static void startLatest() {
    LATEST.set(new Latest(Failures.count(), new ArrayList<>()));
  }

  /** Returns those of this thread's latest exception, if that came after so many failures. */
  private static List<ThrownObject> latestSince(int failures) {
    Latest latest = LATEST.get();
    return latest == null || latest.failures() - failures < 0
        ? List.of()
        : latest.objects().stream().map(WeakReference::get).filter(Objects::nonNull).toList();
  }

  /** Has them keep the remains of their call. Returns whether any do. */
  static boolean keepRemains(Remains remains, int failures) {
    boolean isKept = false;
    for (ThrownObject thrown : latestSince(failures)) {
      isKept |= thrown.release.keep(remains);
    }
    LATEST.remove();
    return isKept;
  }

  /** Has them keep a typed pointer. The free of one that they are seen to point into waits. */
  static void keepPointer(Object pointer, int failures) {
    Owner kept = Wrappers.owner(pointer);
    for (ThrownObject thrown : kept == null ? List.<ThrownObject>of() : latestSince(failures)) {
      Addresses found = new Addresses();
      if (!thrown.record.hasEnded()) {
        thrown.type.readPointers(thrown.address, found);
      }
      thrown.record.keep(kept);
      if (found.reachesOnce(Extents.of(pointer))) {
        thrown.record.keep(kept.lease());
      }
    }
  }

  @Override
  public synchronized Pointer get() {
    if (wrapper == null) {
      wrapper = (Pointer) Downcasts.blank(type.javaClass());
      Wrappers.view(wrapper, address, 1, null);
      Wrappers.adopt(wrapper, record);
      release.startCounting();
    }
    return wrapper;
  }
}
