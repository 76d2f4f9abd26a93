package org.sunda.internal.call;

import java.lang.reflect.Constructor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.memory.Native;
import org.sunda.internal.ownership.Ledger;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.protocol.FailureStruct;

/**
 * Keeps the object that C++ threw, and wraps it when asked to. It joins no scope, since its
 * exception is about to leave those that are open. Until it is asked for it is not among {@code
 * Pointer.totalCount()}, so that a program which closes all that it has still counts none.
 */
final class ThrownObject implements Supplier<Pointer> {
  /** Frees the object. It must not lead to the record, or that would never be collected. */
  private record Release(long failure, AtomicBoolean isUncounted) implements Runnable {
    void startCounting() {
      if (isUncounted.getAndSet(false)) {
        Ledger.leaveUncounted(-1);
      }
    }

    @Override
    public void run() {
      startCounting();
      Native.call(FailureStruct.destroy(failure), failure);
    }
  }

  private final Constructor<?> constructor;
  private final long address;
  private final Release release;
  private final Owner record;
  private Pointer wrapper;

  private ThrownObject(Constructor<?> constructor, long address, Release release) {
    this.constructor = constructor;
    this.address = address;
    this.release = release;
    Ledger.leaveUncounted(1);
    Class<?> type = constructor.getDeclaringClass();
    record = Owner.create(type, Owner.Holding.FOREIGN, 0, address, release, 0, false);
  }

  /** Returns null if memory is short, since the exception matters more than its object. */
  static ThrownObject retain(long failure, Constructor<?> castConstructor, long address) {
    long retained = Native.call(FailureStruct.retain(failure), failure);
    if (retained == 0) {
      return null;
    }
    try {
      Release release = new Release(retained, new AtomicBoolean(true));
      return new ThrownObject(castConstructor, address, release);
    } catch (OutOfMemoryError pastLimit) {
      return null;
    }
  }

  @Override
  public synchronized Pointer get() {
    if (wrapper == null) {
      try {
        wrapper = (Pointer) constructor.newInstance((Pointer) null);
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("Cannot call " + constructor, e);
      }
      Wrappers.view(wrapper, address, 1, null);
      Wrappers.adopt(wrapper, record);
      release.startCounting();
    }
    return wrapper;
  }
}
