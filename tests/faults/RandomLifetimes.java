import demo.Core;
import demo.Crate;
import demo.Gauge;
import demo.Gear;
import demo.Label;
import demo.Part;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntSupplier;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;

/**
 * Applies random operations to wrappers and to a model of them. Each read must give the model's
 * value, or throw just when the model says so. Arguments: the first seed, and how many seeds.
 */
final class RandomLifetimes {
  private static final int STEPS = 400;

  /** The model of one owner record. */
  private static final class Life {
    final int value;
    final Life source;
    boolean hasEnded;
    boolean isShared;
    boolean isBorrowed;
    int references;

    Life(int value, Life source) {
      this.value = value;
      this.source = source;
    }

    boolean isLive() {
      return !hasEnded && (source == null || source.isLive());
    }

    void release() {
      hasEnded |= --references <= 0;
    }
  }

  private record Item(Pointer wrapper, Life life, boolean owns, IntSupplier read) {}

  private record Scope(PointerScope scope, List<Life> lives) {}

  private final Random random;
  private final List<Item> items = new ArrayList<>();
  private final ArrayDeque<Scope> scopes = new ArrayDeque<>();
  private final Crate crate = new Crate();
  private final ArrayDeque<Life> owned = new ArrayDeque<>();
  private int lastShared;
  private int sum;
  private static int liveReads;
  private static int deadReads;

  private RandomLifetimes(long seed) {
    random = new Random(seed);
  }

  public static void main(String[] args) throws Exception {
    long first = Long.parseLong(args[0]);
    for (long seed = first; seed < first + Long.parseLong(args[1]); seed++) {
      System.err.println("seed " + seed);
      new RandomLifetimes(seed).run();
    }
    Expect.allFreed();
    support.Checks.collect();
    Expect.equal(0L, Pointer.totalCount(), "records left");
    System.out.println("live " + liveReads + "\ndead " + deadReads);
  }

  private void run() {
    for (int step = 0; step < STEPS; step++) {
      if (items.isEmpty()) create();
      apply(items.get(random.nextInt(items.size())));
      items.forEach(RandomLifetimes::check);
      Expect.equal(sum, crate.sum(), "what C++ holds");
    }
    while (!scopes.isEmpty()) closeScope();
  }

  private void apply(Item item) {
    switch (random.nextInt(16)) {
      case 0, 1, 2 -> create();
      case 3 -> view(item);
      case 4 -> cast(item);
      case 5 -> borrow(item);
      case 6 -> move(item);
      case 7 -> share(item);
      case 8 -> fetch();
      case 9 -> close(item);
      case 10 -> retain(item);
      case 11 -> toggleScope();
      case 12 -> collect();
      default -> items.remove(items.indexOf(item));
    }
  }

  private static void check(Item item) {
    if (item.life.isLive()) {
      Expect.equal(item.life.value, item.read.getAsInt(), "a read");
      liveReads++;
    } else if (deadReads++ % 8 == 0) {
      Expect.thrown(NullPointerException.class, item.read::getAsInt);
    }
  }

  private Life born(int value, Life source) {
    Life life = new Life(value, source);
    if (!scopes.isEmpty()) {
      life.references = 1;
      scopes.peek().lives.add(life);
    }
    return life;
  }

  private void add(Part part, Life life) {
    items.add(new Item(part, life, true, () -> part.core().read()));
  }

  private static Part livePart(Item item) {
    return item.wrapper instanceof Part part && item.life.isLive() ? part : null;
  }

  private void create() {
    int value = 1 + random.nextInt(1000);
    Part part = random.nextBoolean() ? new Part() : new Gear().asPart();
    part.core().write(value);
    add(part, born(value, null));
  }

  private void view(Item item) {
    Part part = livePart(item);
    if (part != null) {
      Core core = part.core();
      items.add(new Item(core, item.life, false, core::read));
    }
  }

  private void cast(Item item) {
    Part part = livePart(item);
    if (part != null) {
      Label label;
      try {
        label = new Label(part);
      } catch (ClassCastException noGear) {
        add(new Part(part), item.life);
        return;
      }
      items.add(new Item(label, item.life, true, () -> label.tag() - 7 + item.life.value));
      add(new Part(label), item.life);
    }
  }

  private void borrow(Item item) {
    Part part = livePart(item);
    if (part != null) {
      Gauge gauge = new Gauge(part);
      item.life.isBorrowed = true;
      items.add(new Item(gauge, born(item.life.value, item.life), true, gauge::read));
    }
  }

  private void move(Item item) {
    if (!(item.wrapper instanceof Part part)) return;
    if (!item.life.isLive()) {
      Expect.thrown(NullPointerException.class, () -> crate.own(part));
    } else if (item.life.isShared) {
      Expect.thrown(IllegalArgumentException.class, () -> crate.own(part));
    } else {
      crate.own(part);
      item.life.hasEnded = true;
      owned.push(item.life);
      sum += item.life.value;
    }
  }

  private void share(Item item) {
    Part part = livePart(item);
    if (part != null) {
      crate.share(part);
      item.life.isShared = true;
      lastShared = item.life.value;
      sum += item.life.value;
    }
  }

  private void fetch() {
    // Nothing tells Sunda that what C++ gives back is what an older object borrows from.
    if (!owned.isEmpty() && !owned.peek().isBorrowed && random.nextBoolean()) {
      sum -= owned.peek().value;
      add(crate.takeBack(), born(owned.pop().value, null));
    } else if (lastShared != 0) {
      Life life = born(lastShared, null);
      life.isShared = true;
      add(crate.lastShared(), life);
    }
  }

  private static void close(Item item) {
    item.wrapper.close();
    if (item.owns) item.life.release();
  }

  private static void retain(Item item) {
    item.wrapper.retainReference();
    if (item.owns) item.life.references++;
  }

  private void toggleScope() {
    if (scopes.isEmpty() || random.nextBoolean()) {
      scopes.push(new Scope(new PointerScope(), new ArrayList<>()));
    } else {
      closeScope();
    }
  }

  private void closeScope() {
    Scope innermost = scopes.pop();
    innermost.scope.close();
    innermost.lives.forEach(Life::release);
  }

  private void collect() {
    if (random.nextInt(6) == 0) System.gc();
    Pointer.deallocateReferences();
  }
}
