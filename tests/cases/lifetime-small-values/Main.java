import static support.Checks.collect;
import static support.Checks.settled;
import static support.Checks.show;

import demo.*;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.bytedeco.javacpp.Pointer;

public class Main {
  static <T> List<T> everyTenthOfMany(Supplier<T> maker) {
    List<T> kept = new ArrayList<>();
    for (int i = 0; i < 10_000; i++) {
      T made = maker.get();
      if (i % 10 == 0) {
        kept.add(made);
      }
    }
    return kept;
  }

  static void onlyInertObjectsWaitForOthers() throws InterruptedException {
    List<Destroyed> destroyed = everyTenthOfMany(Destroyed::new);
    List<FromPool> pooled = everyTenthOfMany(FromPool::new);
    show("with a destructor", settled(Destroyed::count, 1000) + " " + destroyed.size());
    show("with its own delete", settled(Pooled::count, 1000) + " " + pooled.size());
    destroyed.forEach(Pointer::close);
    pooled.forEach(Pointer::close);

    List<Inert> inert = everyTenthOfMany(() -> new Inert(1).next());
    collect();
    show(
        "inert", (Pointer.totalCount() > 1000) + " " + inert.stream().mapToInt(Inert::value).sum());
  }

  static void givenToCpp() throws InterruptedException {
    try (Shelf shelf = new Shelf()) {
      shelf.take(new Inert(3));
      shelf.share(new Inert(4));
      collect();
      show("given", shelf.sum());
    }
  }

  public static void main(String[] args) throws InterruptedException {
    onlyInertObjectsWaitForOthers();
    givenToCpp();
    show("left", settled(() -> (int) Pointer.totalCount(), 0));
  }
}
