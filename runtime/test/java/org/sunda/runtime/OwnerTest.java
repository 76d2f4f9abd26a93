package org.sunda.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;
import org.junit.jupiter.api.Test;
import org.sunda.internal.call.Wrappers;
import org.sunda.internal.ownership.DeadObjectException;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.platform.Host;

/** Explicit closes, moves, pins and borrows. */
class OwnerTest {
  private final NativeObjects objects = new NativeObjects();

  private static String failure(Pointer wrapper) {
    return assertThrows(DeadObjectException.class, () -> Wrappers.base(wrapper, "arg"))
        .getMessage();
  }

  @Test
  void useAfterCloseNamesTheArgumentAndClosingTwiceIsHarmless() {
    Pointer p = objects.make(1);
    Pointer cast = new Pointer(p);
    p.close();
    p.close();
    cast.deallocate();
    assertEquals(List.of(1L), objects.freed());
    assertTrue(failure(p).startsWith("arg (org.bytedeco.javacpp.Pointer) was closed"), failure(p));
    assertEquals(failure(p), failure(cast));
    assertTrue(cast.isNull());
    assertThrows(DeadObjectException.class, () -> Wrappers.baseOrNull(p, "arg"));
  }

  @Test
  void nullsAreToldApartFromClosedObjects() {
    assertEquals(0, Wrappers.baseOrNull(null, "arg"));
    assertEquals(0, Wrappers.baseOrNull(new Pointer(), "arg"));
    assertEquals(
        "arg is null",
        assertThrows(NullPointerException.class, () -> Wrappers.base(null, "arg")).getMessage());
    assertEquals(
        "arg (org.bytedeco.javacpp.Pointer) has a null address",
        assertThrows(NullPointerException.class, () -> Wrappers.base(new Pointer(), "arg"))
            .getMessage());
  }

  @Test
  void aViewFreesNothingAndDiesWithItsRoot() {
    Owner root = objects.owner(1);
    Pointer view = NativeObjects.viewOf(root);
    view.retainReference();
    view.deallocate();
    view.close();
    assertEquals(1, Wrappers.base(view, "view"));
    assertEquals(0, root.referenceCount());
    root.close();
    assertTrue(failure(view).contains("was closed"));
  }

  @Test
  void aMovedObjectIsNeverFreed() {
    Pointer p = objects.make(1);
    Pointer view = NativeObjects.viewOf(Wrappers.owner(p));
    Wrappers.owner(p).markMoved();
    assertTrue(failure(p).endsWith("was moved into C++"));
    assertTrue(failure(view).endsWith("was moved into C++"));
    p.close();
    objects.owner(2).markMoved();
    assertEquals(List.of(), objects.freedAfterCollecting());
  }

  @Test
  void reholdChangesWhatIsFreed() {
    Owner closed = objects.owner(1);
    closed.rehold(Owner.Holding.SHARED, objects.deleter, 11);
    assertEquals(Owner.Holding.SHARED, closed.holding());
    closed.close();
    objects.owner(2).rehold(Owner.Holding.SHARED, objects.deleter, 12);
    assertEquals(List.of(11L, 12L), objects.awaitFreed(2));
  }

  @Test
  void aPinPutsOffTheClose() {
    Pointer p = objects.make(1);
    Owner owner = Wrappers.owner(p);
    owner.pin();
    owner.pin();
    p.close();
    owner.unpin();
    assertEquals(1, Wrappers.base(p, "p"));
    assertEquals(List.of(), objects.freed());
    owner.unpin();
    assertEquals(List.of(1L), objects.freed());
    assertTrue(p.isNull());
    assertThrows(IllegalStateException.class, owner::unpin);
  }

  @Test
  void aThreadBoundObjectIsOnlyFreedByItsThread() {
    objects.owner(1).bindToThread();
    Owner bound = objects.owner(2);
    bound.bindToThread();
    CompletableFuture<Void> elsewhere =
        CompletableFuture.runAsync(bound::close, task -> new Thread(task).start());
    assertInstanceOf(
        IllegalStateException.class,
        assertThrows(CompletionException.class, elsewhere::join).getCause());
    assertEquals(List.of(), objects.freedAfterCollecting());
    assertTrue(bound.close());
  }

  @Test
  void aVirtualThreadKeepsItsCarrierWhileAnObjectIsBoundToIt() throws Exception {
    // C++ would see the state of one carrier's guard in any other thread that ran there.
    Set<Long> guarded = ConcurrentHashMap.newKeySet();
    Callable<Boolean> guard =
        () -> {
          Owner bound = objects.owner(1);
          bound.bindToThread();
          long carrier = Host.SYSTEM.currentThread();
          boolean isAlone = guarded.add(carrier);
          Thread.sleep(1);
          boolean hasStayed = carrier == Host.SYSTEM.currentThread();
          guarded.remove(carrier);
          bound.close();
          return isAlone && hasStayed;
        };
    // More than there are carriers, so these finish only if each has let go of its own.
    int count = 4 * Runtime.getRuntime().availableProcessors();
    CyclicBarrier everyone = new CyclicBarrier(count);
    Callable<Boolean> task = () -> guard.call() & everyone.await(1, TimeUnit.MINUTES) >= 0;
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (Future<Boolean> result : threads.invokeAll(Collections.nCopies(count, task))) {
        assertTrue(result.get());
      }
    }
  }

  @Test
  void closingARootFreesItsBorrowersFirst() {
    Owner database = objects.owner(1);
    Pointer iterator = objects.make(2);
    Wrappers.owner(iterator).borrowFrom(Owner.guarded(database, () -> null));
    database.close();
    assertEquals(List.of(2L, 1L), objects.freed());
    assertTrue(failure(iterator).contains("depends on an object that was closed"));
    iterator.close();
    assertEquals(List.of(2L, 1L), objects.freed());
  }

  @Test
  void closingARootLeavesAPinnedBorrower() {
    Owner root = objects.owner(1);
    Owner borrower = objects.owner(2);
    borrower.borrowFrom(root);
    borrower.pin();
    root.close();
    assertEquals(List.of(1L), objects.freed());
    assertFalse(borrower.isLive());
  }

  @Test
  void mutualBorrowsDoNotLoop() {
    Owner a = objects.owner(1);
    Owner b = objects.owner(2);
    a.borrowFrom(b);
    a.borrowFrom(b);
    b.borrowFrom(a);
    assertTrue(a.isLive() && b.isLive());
    assertEquals(List.of(b), a.roots());
  }

  @Test
  void aGuardGivesItsReason() {
    AtomicReference<String> reason = new AtomicReference<>();
    Pointer element = NativeObjects.viewOf(Owner.guarded(objects.owner(1), reason::get));
    assertEquals(1, Wrappers.base(element, "element"));
    reason.set("was erased");
    assertTrue(failure(element).endsWith(") was erased"));
  }

  @Test
  void aScopeReleasesNewestFirstPastAFailure() {
    class Failing extends Pointer {
      Failing() {
        address = 1;
        deallocator(
            () -> {
              throw new ArithmeticException();
            });
      }
    }
    PointerScope scope = new PointerScope();
    objects.make(1);
    new Failing();
    objects.make(2);
    assertThrows(ArithmeticException.class, scope::close);
    assertEquals(List.of(2L, 1L), objects.freed());
  }

  @Test
  void aJavaDeallocatorMayStillUseItsWrapper() {
    class Handle extends Pointer {
      Handle() {
        address = 7;
        deallocator(() -> objects.delete(Wrappers.base(this, "handle")));
      }
    }
    Handle handle = new Handle();
    handle.close();
    assertEquals(List.of(7L), objects.freed());
    assertTrue(failure(handle).contains("was closed"));
  }

  @Test
  void racingThreadsAndTheCollectorFreeEachObjectOnce() throws Exception {
    int count = 20_000;
    Pointer[] shared = new Pointer[count];
    for (int i = 0; i < count; i++) {
      shared[i] = objects.make(i + 1);
      if (i % 3 == 0) {
        shared[i].retainReference().retainReference();
      }
      if (i % 5 == 1) {
        Wrappers.owner(shared[i]).borrowFrom(Wrappers.owner(shared[i - 1]));
      }
    }
    CyclicBarrier start = new CyclicBarrier(4);
    try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
      List<Future<Object>> racers =
          IntStream.range(0, 4)
              .mapToObj(role -> threads.submit(() -> race(role, shared, start)))
              .toList();
      for (Future<Object> racer : racers) {
        racer.get();
      }
    }
    objects.awaitFreed(count);
    assertEquals(
        LongStream.rangeClosed(1, count).boxed().toList(),
        objects.freedAfterCollecting().stream().sorted().toList());
  }

  private static Object race(int role, Pointer[] shared, CyclicBarrier start) throws Exception {
    for (int i = 0; i < shared.length; i++) {
      if (i % 1000 == 0) {
        start.await();
      }
      Pointer p = shared[i];
      if (role == 0) {
        shared[i] = null;
        if (i % 4000 == 0) {
          System.gc();
        }
      } else if (p != null && role == 1) {
        p.deallocate();
      } else if (p != null) {
        p.close();
      }
    }
    return null;
  }
}
