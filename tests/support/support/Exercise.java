package support;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;

/**
 * Uses keepers of items at random, on one thread and then on several, and compares each value with
 * a model. Calls on a keeper take its lock, as C++ would need. Closes, scopes and collections take
 * none. An exception is right only for an object that the model says may have ended.
 */
public final class Exercise<K extends Pointer, I extends Pointer> {
  private static final int STEPS = Integer.getInteger("steps", 400);
  private static final int THREADS = 3;
  private static final int POOL = 8;

  /** An item, or a view of one. */
  private record Item<I>(I wrapper, int id, End end) {}

  /** Whether an object may have ended, by itself or with what it depends on. */
  private static final class End implements BooleanSupplier {
    private final List<End> causes;
    private volatile boolean isDue;

    End(End... causes) {
      this.causes = List.of(causes);
    }

    @Override
    public boolean getAsBoolean() {
      return isDue || causes.stream().anyMatch(End::getAsBoolean);
    }
  }

  /** For each feature, the numbers that the keeper has; and the ends of the views of them. */
  private record Contents(Map<Object, List<Integer>> numbers, List<End> parts) {
    List<Integer> of(Object feature) {
      return numbers.computeIfAbsent(feature, unused -> new ArrayList<>());
    }

    void endParts() {
      parts.forEach(part -> part.isDue = true);
    }
  }

  private final class Keeper {
    final int order = ids.incrementAndGet();
    K wrapper;
    End end;
    int origin;
    Contents contents = new Contents(new HashMap<>(), new ArrayList<>());

    End newPart() {
      contents.parts().add(new End(end));
      return contents.parts().get(contents.parts().size() - 1);
    }
  }

  private interface Step<T> {
    void take(T keeper, Random random);
  }

  private final int seed;
  private final IntFunction<I> construct;
  private final IntFunction<I> make;
  private final ToIntFunction<I> value;
  private final Consumer<I> destroy;
  private final List<Step<Keeper>> steps = new ArrayList<>();
  private final AtomicInteger ids = new AtomicInteger();
  private final AtomicInteger comparisons = new AtomicInteger();
  private final AtomicReferenceArray<Keeper> keepers = new AtomicReferenceArray<>(POOL / 2);
  // Those that may be given to a keeper, and those that are only read and closed.
  private final AtomicReferenceArray<Item<I>> items = new AtomicReferenceArray<>(POOL);
  private final AtomicReferenceArray<Supplier<Item<I>>> views = new AtomicReferenceArray<>(POOL);
  private Supplier<K> plainKeeper;
  private Function<I, K> keeperFrom;
  private ToLongFunction<K> total;
  private BiConsumer<K, K> swap;

  public Exercise(
      int seed,
      IntFunction<I> construct,
      IntFunction<I> make,
      ToIntFunction<I> value,
      Consumer<I> destroy) {
    this.seed = seed;
    this.construct = construct;
    this.make = make;
    this.value = value;
    this.destroy = destroy;
  }

  public Exercise<K, I> keepers(
      Supplier<K> plain, Function<I, K> from, ToLongFunction<K> total, BiConsumer<K, K> swap) {
    plainKeeper = plain;
    keeperFrom = from;
    this.total = total;
    this.swap = swap;
    return this;
  }

  public Exercise<K, I> slot(BiConsumer<K, I> set, Consumer<K> clear, Function<K, I> get) {
    steps.add(
        giving(
            (keeper, item) -> {
              set.accept(keeper.wrapper, item.wrapper());
              keeper.contents.of(set).clear();
              keeper.contents.of(set).add(item.id());
            }));
    steps.add(
        (keeper, random) -> {
          I got = keeper.contents.of(set).isEmpty() ? null : attempt(get, keeper.wrapper);
          if (got != null) {
            End any = new End();
            any.isDue = true;
            Item<I> view = new Item<>(got, keeper.contents.of(set).get(0), any);
            views.set(random.nextInt(POOL), () -> check(view));
          }
        });
    return clearing(set, clear);
  }

  /** The item that a slot has may be closed, and then a copy of the slot is refused. */
  private I attempt(Function<K, I> get, K keeper) {
    try {
      return get.apply(keeper);
    } catch (NullPointerException ended) {
      return null;
    }
  }

  public Exercise<K, I> list(BiConsumer<K, I> add, BiConsumer<K, I> remove, Consumer<K> clear) {
    Step<Keeper> adding =
        giving(
            (keeper, item) -> {
              add.accept(keeper.wrapper, item.wrapper());
              keeper.contents.of(add).add(item.id());
            });
    steps.addAll(List.of(adding, adding));
    steps.add(
        giving(
            (keeper, item) -> {
              remove.accept(keeper.wrapper, item.wrapper());
              keeper.contents.of(add).removeIf(id -> id == item.id());
            }));
    return clearing(add, clear);
  }

  public Exercise<K, I> text(BiConsumer<K, String> set) {
    steps.add(
        (keeper, random) -> {
          String text = "text " + random.nextInt();
          set.accept(keeper.wrapper, text);
          keeper.contents.of(set).clear();
          keeper.contents.of(set).add(text.chars().sum());
        });
    return this;
  }

  public Exercise<K, I> children(boolean isOne, BiConsumer<K, I> give, Consumer<K> clear) {
    steps.add(
        (keeper, random) -> {
          int id = ids.incrementAndGet();
          I child = construct.apply(id);
          if (isOne) {
            keeper.contents.endParts();
          }
          give.accept(keeper.wrapper, child);
          if (isOne) {
            keeper.contents.of(give).clear();
          }
          keeper.contents.of(give).add(id);
          addPart(keeper, new Item<>(child, id, keeper.newPart()), random);
        });
    return clearing(give, clear);
  }

  /** The keeper adopts even items. An odd one is freed, or else is as good as any other. */
  public Exercise<K, I> someChildren(boolean freesOdd, BiConsumer<K, I> offer, Consumer<K> clear) {
    steps.add(
        (keeper, random) -> {
          Item<I> item = newItem(random);
          try {
            offer.accept(keeper.wrapper, item.wrapper());
          } catch (RuntimeException failure) {
            if (!"odd".equals(failure.getMessage())) {
              throw failure;
            }
          }
          if (item.id() % 2 == 0) {
            keeper.contents.of(offer).add(item.id());
            addPart(keeper, new Item<>(item.wrapper(), item.id(), keeper.newPart()), random);
          } else if (!freesOdd) {
            items.set(random.nextInt(POOL), check(item));
          } else if (!Checks.isDead(() -> value.applyAsInt(item.wrapper()))) {
            throw new AssertionError("seed " + seed + ": a freed item can be used");
          }
        });
    return clearing(offer, clear);
  }

  public Exercise<K, I> values(BiConsumer<K, Integer> grow, BiFunction<K, Integer, I> at) {
    steps.add(
        (keeper, random) -> {
          List<Integer> numbers = keeper.contents.of(grow);
          int id = ids.incrementAndGet();
          keeper.contents.endParts();
          grow.accept(keeper.wrapper, id);
          numbers.add(id);
          int index = random.nextInt(numbers.size());
          I element = at.apply(keeper.wrapper, index);
          End end = keeper.newPart();
          addPart(keeper, () -> new Item<>(element, idAt(keeper, grow, index), end), random);
        });
    return this;
  }

  /** A view of a vector's element that does not throw stands for what is at its index now. */
  private int idAt(Keeper keeper, Object feature, int index) {
    List<Integer> numbers = keeper.contents.of(feature);
    return index < numbers.size() ? numbers.get(index) : -1;
  }

  /** Nothing shows that the keeper has such an item, so a close would free it. It is dropped. */
  public Exercise<K, I> hidden(BiConsumer<K, I> add) {
    steps.add(
        (keeper, random) -> {
          int id = ids.incrementAndGet();
          add.accept(keeper.wrapper, construct.apply(id));
          keeper.contents.of(add).add(id);
        });
    return this;
  }

  private void addPart(Keeper keeper, Item<I> part, Random random) {
    addPart(keeper, () -> part, random);
  }

  private void addPart(Keeper keeper, Supplier<Item<I>> part, Random random) {
    views.set(
        random.nextInt(POOL),
        () -> {
          synchronized (keeper) {
            return check(part.get());
          }
        });
  }

  private Exercise<K, I> clearing(Object feature, Consumer<K> clear) {
    steps.add(
        (keeper, random) -> {
          if (random.nextInt(3) == 0) {
            keeper.contents.endParts();
            clear.accept(keeper.wrapper);
            keeper.contents.of(feature).clear();
          }
        });
    return this;
  }

  /** Gives one of the pool's items, or a new one that is dropped or whose scope ends at once. */
  private Step<Keeper> giving(BiConsumer<Keeper, Item<I>> give) {
    return (keeper, random) -> {
      int way = random.nextInt(4);
      try (PointerScope ignored = way == 0 ? new PointerScope() : null) {
        Item<I> item = way < 2 ? newItem(random) : items.get(random.nextInt(POOL));
        if (item != null) {
          unlessEnded(item.end(), () -> give.accept(keeper, item));
        }
      }
    };
  }

  private Item<I> newItem(Random random) {
    int id = ids.incrementAndGet();
    return new Item<>((random.nextInt(4) == 0 ? make : construct).apply(id), id, new End());
  }

  private static void unlessEnded(End end, Runnable action) {
    try {
      action.run();
    } catch (NullPointerException | IllegalStateException refused) {
      if (!end.getAsBoolean()) {
        throw refused;
      }
    }
  }

  private void compare(long expected, long actual) {
    comparisons.incrementAndGet();
    if (expected != actual) {
      throw new AssertionError("seed " + seed + ": " + actual + " for " + expected);
    }
  }

  private Item<I> check(Item<I> item) {
    unlessEnded(item.end(), () -> compare(item.id(), value.applyAsInt(item.wrapper())));
    return item;
  }

  private void checkTotal(Keeper keeper) {
    long expected = keeper.origin;
    for (List<Integer> numbers : keeper.contents.numbers().values()) {
      expected += numbers.stream().mapToLong(Integer::longValue).sum();
    }
    compare(expected, total.applyAsLong(keeper.wrapper));
  }

  private void addKeeper(Random random) {
    Keeper keeper = new Keeper();
    Item<I> origin = random.nextBoolean() ? null : items.get(random.nextInt(POOL));
    keeper.end = origin == null ? new End() : new End(origin.end());
    keeper.origin = origin == null ? 0 : origin.id();
    unlessEnded(
        keeper.end,
        () -> {
          keeper.wrapper = origin == null ? plainKeeper.get() : keeperFrom.apply(origin.wrapper());
          keepers.set(random.nextInt(keepers.length()), keeper);
        });
  }

  private void swap(Keeper first, Keeper second) {
    synchronized (first) {
      synchronized (second) {
        first.contents.endParts();
        second.contents.endParts();
        swap.accept(first.wrapper, second.wrapper);
        Contents contents = first.contents;
        first.contents = second.contents;
        second.contents = contents;
      }
    }
  }

  private void step(Random random) {
    Keeper keeper = keepers.get(random.nextInt(keepers.length()));
    Keeper other = keepers.get(random.nextInt(keepers.length()));
    Item<I> item = items.get(random.nextInt(POOL));
    Supplier<Item<I>> view = views.get(random.nextInt(POOL));
    int roll = random.nextInt(200);
    if (keeper == null || roll < 10) {
      addKeeper(random);
    } else if (item == null || roll < 35) {
      items.set(random.nextInt(POOL), newItem(random));
    } else if (roll < 50) {
      check(item).end().isDue = true;
      item.wrapper().close();
    } else if (roll < 54) {
      keeper.end.isDue = true;
      keeper.wrapper.close();
    } else if (roll < 57) {
      Item<I> doomed = newItem(random);
      destroy.accept(check(doomed).wrapper());
    } else if (roll < 63 && other != null && keeper.order < other.order) {
      unlessEnded(new End(keeper.end, other.end), () -> swap(keeper, other));
    } else if (roll < 90 && view != null) {
      view.get();
    } else if (roll == 90) {
      System.gc();
    } else {
      synchronized (keeper) {
        unlessEnded(keeper.end, () -> steps.get(random.nextInt(steps.size())).take(keeper, random));
        unlessEnded(keeper.end, () -> checkTotal(keeper));
      }
    }
  }

  public void run() throws Exception {
    AtomicInteger streams = new AtomicInteger();
    Callable<Void> walk =
        () -> {
          Random random = new Random(31L * seed + streams.incrementAndGet());
          for (int i = 0; i < STEPS; i++) {
            step(random);
          }
          return null;
        };
    walk.call();
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    try {
      for (Future<Void> done : pool.invokeAll(Collections.nCopies(THREADS, walk))) {
        done.get();
      }
    } finally {
      pool.shutdown();
    }
    boolean didEnough = comparisons.get() > STEPS / 2;
    System.out.println("seed " + seed + (didEnough ? " is right" : " compared too little"));
  }
}
