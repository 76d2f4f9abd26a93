package org.sunda.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.bytedeco.javacpp.Pointer;
import org.junit.jupiter.api.Test;
import org.sunda.internal.call.Wrappers;
import org.sunda.internal.ownership.Owner;

/** Inert objects that a busy thread makes, which the collector tracks in batches. */
class BatchTest {
  private static final int OBJECTS = 20_000;

  /**
   * In a JVM of its own, where the totals are only its, and its main thread gets a local ledger.
   */
  static final class Mixture {
    private final NativeObjects objects = new NativeObjects();
    private final List<Pointer> held = new ArrayList<>();
    private final Set<Long> moved = new HashSet<>();

    public static void main(String[] args) {
      new Mixture().run(new Random(Long.parseLong(args[0])));
    }

    private void run(Random random) {
      for (long id = 1; id <= OBJECTS; id++) {
        makeAndTreat(id, random);
      }
      Set<Long> freed = new HashSet<>(objects.freedAfterCollecting());
      System.out.println("held but freed " + countAmong(freed));
      System.out.println("counted " + (Pointer.totalCount() + freed.size() + moved.size()));
      System.out.println("waited " + (Pointer.totalCount() > held.size()));
      Reference.reachabilityFence(held);

      held.clear();
      List<Long> expected =
          LongStream.rangeClosed(1, OBJECTS).filter(id -> !moved.contains(id)).boxed().toList();
      objects.awaitFreed(expected.size());
      List<Long> sorted = objects.freedAfterCollecting().stream().sorted().toList();
      System.out.println("each once " + sorted.equals(expected));
      System.out.println("left " + Pointer.totalCount() + " " + Pointer.totalBytes());
    }

    private long countAmong(Set<Long> ids) {
      return held.stream().filter(each -> ids.contains(each.address())).count();
    }

    private void makeAndTreat(long id, Random random) {
      Pointer wrapper = new Pointer();
      Owner owner = Wrappers.own(wrapper, id, 1, Owner.Holding.INERT, objects.deleter, id, 16);
      switch (random.nextInt(16)) {
        case 0, 1, 2 -> wrapper.close();
        case 3 -> held.add(wrapper);
        case 4 -> held.add(viewAt(id, owner));
        case 5 -> closeOneOfThoseHeld(random);
        case 6 -> CompletableFuture.runAsync(wrapper::close).join();
        case 7 -> owner.keep(held.isEmpty() ? null : held.getLast());
        case 8 -> owner.rehold(Owner.Holding.SHARED, objects.deleter, id);
        case 9 -> {
          owner.markMoved();
          moved.add(id);
        }
        default -> Reference.reachabilityFence(wrapper);
      }
    }

    private static Pointer viewAt(long id, Owner root) {
      Pointer view = new Pointer();
      Wrappers.view(view, id, 1, root);
      return view;
    }

    private void closeOneOfThoseHeld(Random random) {
      if (!held.isEmpty()) {
        held.remove(random.nextInt(held.size())).close();
      }
    }
  }

  @Test
  void eachIsFreedOnceAndNeverWhileReachable() throws Exception {
    for (String seed : List.of("1", "2")) {
      assertEquals(
          List.of(
              "held but freed 0",
              "counted " + OBJECTS,
              "waited true",
              "each once true",
              "left 0 0"),
          Jvm.start(List.of(Jvm.RUNTIME), List.of(), Mixture.class, seed).lines());
    }
  }

  static final class Hoarder {
    public static void main(String[] args) {
      long deleter = new NativeObjects().deleter;
      List<Pointer> held = new ArrayList<>();
      try {
        for (long id = 1; ; id++) {
          held.add(new Pointer());
          Wrappers.own(held.getLast(), id, 1, Owner.Holding.INERT, deleter, id, 64);
        }
      } catch (OutOfMemoryError e) {
        System.out.println(e.getMessage());
      }
    }
  }

  @Test
  void theyCountTowardsTheLimitAndAreListedByClass() throws Exception {
    List<String> options =
        List.of("-Dorg.bytedeco.javacpp.maxBytes=1M", "-Dorg.bytedeco.javacpp.maxRetries=1");
    String message =
        String.join("\n", Jvm.start(List.of(Jvm.RUNTIME), options, Hoarder.class).lines());
    assertTrue(
        message.matches("(?s).*\n  16\\d{3} \\(\\w+ bytes\\) org.bytedeco.javacpp.Pointer\nTo .*"),
        message);
  }
}
