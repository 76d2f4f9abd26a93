package org.sunda.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.javacpp.indexer.ByteIndexer;
import org.junit.jupiter.api.Test;
import org.sunda.internal.call.Wrappers;
import org.sunda.internal.ownership.Owner;

/** What the collector frees, and in what order. */
class CollectorTest {
  private final NativeObjects objects = new NativeObjects();

  /** Checks that object 1 lives exactly as long as what {@code holder} makes from it. */
  private static void assertKeptBy(Function<Pointer, Object> holder) {
    NativeObjects objects = new NativeObjects();
    Object[] held = {holder.apply(objects.make(1))};
    assertEquals(List.of(), objects.freedAfterCollecting());
    Reference.reachabilityFence(held[0]);
    held[0] = null;
    assertEquals(List.of(1L), objects.awaitFreed(1));
  }

  @Test
  void viewsCastsBuffersAndIndexersKeepTheirOwner() {
    assertKeptBy(p -> NativeObjects.viewOf(Wrappers.owner(p)));
    assertKeptBy(BytePointer::new);
    assertKeptBy(p -> p.asByteBuffer().slice().asReadOnlyBuffer().asIntBuffer());
    assertKeptBy(p -> new BytePointer(p.asByteBuffer()));
    assertKeptBy(p -> ByteIndexer.create(new BytePointer(p)));
  }

  @Test
  void aPointerArrayKeepsItsElementsUntilTheyAreReplaced() {
    assertKeptBy(p -> new PointerPointer<>(1).put(0, p));
    assertKeptBy(p -> new PointerPointer<>(1).put(0, p).get(0));
    PointerPointer<Pointer> array = new PointerPointer<>(2).put(1, objects.make(1));
    array.position(1).put(objects.make(2));
    assertEquals(List.of(1L), objects.freedAfterCollecting());
    array.close();
    assertEquals(List.of(1L, 2L), objects.awaitFreed(2));
    Reference.reachabilityFence(array);
  }

  @Test
  void aPointerKeepsItsDirectBuffer() {
    ByteBuffer[] buffer = {ByteBuffer.allocateDirect(8)};
    WeakReference<ByteBuffer> watched = new WeakReference<>(buffer[0]);
    Pointer cast = new Pointer(new BytePointer(buffer[0]));
    buffer[0] = null;
    objects.freedAfterCollecting();
    assertFalse(watched.refersTo(null));
    Reference.reachabilityFence(cast);
  }

  @Test
  void whatEscapesAScopeIsCollected() {
    escapeInEveryWay();
    assertEquals(List.of(1L, 2L, 3L, 4L), objects.awaitFreed(4).stream().sorted().toList());
  }

  private void escapeInEveryWay() {
    try (PointerScope scope = new PointerScope()) {
      objects.make(1).retainReference();
      scope.detach(objects.make(2).retainReference());
      Wrappers.view(objects.make(3), 9, 0, null);
    }
    try (var _ = new PointerScope().extend()) {
      objects.make(4);
    }
  }

  @Test
  void whatAThreadLeavesInOpenScopesIsCollected() throws InterruptedException {
    Thread.ofPlatform().start(this::leaveScopesOpen).join();
    // A later scope finds them.
    for (int i = 0; i < 100 && objects.freedAfterCollecting().isEmpty(); i++) {
      new PointerScope().close();
    }
    assertEquals(List.of(1L, 2L), objects.awaitFreed(2).stream().sorted().toList());
  }

  private void leaveScopesOpen() {
    new PointerScope();
    objects.make(1);
    new PointerScope();
    objects.make(2);
  }

  @Test
  void deallocateFalseLeavesTheObjectToAnExplicitClose() {
    objects.make(1).deallocate(false);
    Pointer kept = objects.make(2);
    kept.deallocate(false);
    assertEquals(List.of(), objects.freedAfterCollecting());
    kept.close();
    assertEquals(List.of(2L), objects.freed());
  }

  @Test
  void aLongChainIsFreedFromItsHead() {
    int count = 20_000;
    makeChain(count);
    assertEquals(LongStream.rangeClosed(1, count).boxed().toList(), objects.awaitFreed(count));
  }

  private void makeChain(int count) {
    List<Long> ids = new ArrayList<>(LongStream.rangeClosed(1, count).boxed().toList());
    Collections.shuffle(ids, new Random(1));
    Owner[] chain = new Owner[count + 1];
    ids.forEach(id -> chain[id.intValue()] = objects.owner(id));
    for (int i = 1; i < count; i++) {
      chain[i].keep(chain[i + 1]);
    }
    Reference.reachabilityFence(chain);
  }

  @Test
  void everyKindOfLinkOrdersTheFrees() {
    int groups = 50;
    for (int group = 0; group < groups; group++) {
      makeLinkedGroup(group * 10);
    }
    List<Long> freed = objects.awaitFreed(groups * 5);
    for (long base = 0; base < groups * 10; base += 10) {
      for (long id = base + 1; id < base + 5; id++) {
        assertTrue(freed.indexOf(id) < freed.indexOf(id + 1), id + " came late in " + freed);
      }
    }
  }

  /** Links 1 to 2 to 3 to 4 to 5, then closes a cycle from 4 back to 3. */
  private void makeLinkedGroup(long base) {
    Pointer fifth = objects.make(base + 5);
    Owner first = objects.owner(base + 1);
    Owner fourth = objects.owner(base + 4);
    Owner second = objects.owner(base + 2);
    Owner third = objects.owner(base + 3);
    Owner between = Owner.unowned();
    between.keep(fifth);
    fourth.keep(between);
    third.keep(7, NativeObjects.viewOf(fourth));
    second.borrowFrom(third);
    first.keep(second);
    fourth.keep(third);
    Reference.reachabilityFence(first);
  }

  @Test
  void aMovedObjectPassesOnWhatItKept() {
    assertKeptBy(
        p -> {
          Owner moved = objects.owner(2);
          moved.keep(p);
          moved.markMoved();
          Owner receiver = objects.owner(3);
          receiver.keep(moved);
          return receiver;
        });
    assertEquals(List.of(3L), objects.freed());
  }
}
