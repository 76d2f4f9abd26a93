package org.sunda.runtime;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.call.Wrappers;
import org.sunda.internal.ownership.Owner;

/** Numbered objects with a real native deleter, which records the order of their frees. */
final class NativeObjects {
  private final List<Long> freed = new ArrayList<>();
  final long deleter = makeDeleter();

  @SuppressWarnings("restricted")
  private long makeDeleter() {
    try {
      MethodType type = MethodType.methodType(long.class, long.class);
      FunctionDescriptor shape =
          FunctionDescriptor.of(ValueLayout.JAVA_LONG, ValueLayout.JAVA_LONG);
      return Linker.nativeLinker()
          .upcallStub(MethodHandles.lookup().bind(this, "delete", type), shape, Arena.global())
          .address();
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }

  synchronized long delete(long id) {
    freed.add(id);
    return 0;
  }

  synchronized List<Long> freed() {
    return List.copyOf(freed);
  }

  Pointer make(long id) {
    Pointer wrapper = new Pointer();
    Wrappers.own(wrapper, id, 1, Owner.Holding.ALONE, deleter, id, 1);
    return wrapper;
  }

  Owner owner(long id) {
    return Wrappers.owner(make(id));
  }

  static Pointer viewOf(Owner root) {
    Pointer view = new Pointer();
    Wrappers.view(view, 1, 1, root);
    return view;
  }

  /** Collects until {@code count} objects are freed, and returns them in order. */
  List<Long> awaitFreed(int count) {
    collectUntil(() -> freed().size() >= count);
    return freed();
  }

  /** Returns what is freed once the collector has had every chance. */
  List<Long> freedAfterCollecting() {
    for (int round = 0; round < 3; round++) {
      NativeObjects canary = new NativeObjects();
      WeakReference<Owner> dropped = new WeakReference<>(canary.owner(1));
      collectUntil(() -> dropped.get() == null && !canary.freed().isEmpty());
    }
    return freed();
  }

  static void collectUntil(BooleanSupplier done) {
    for (int round = 0; round < 200 && !done.getAsBoolean(); round++) {
      System.gc();
      LockSupport.parkNanos(2_000_000);
      Pointer.deallocateReferences();
    }
    // Child JVMs use this too, and they have no JUnit.
    if (!done.getAsBoolean()) {
      throw new AssertionError("collecting never led to the expected state");
    }
  }
}
