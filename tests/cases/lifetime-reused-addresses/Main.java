import static support.Checks.*;

import demo.*;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.bytedeco.javacpp.PointerScope;

public class Main {
  public static void main(String[] args) {
    BiConsumer<Purse, Coin> take = Purse::take;
    reuse("adopted", given(Purse::use), Purse::use);
    reuse("adopted by a library", given(Purse::useInLibrary), Purse::useInLibrary);
    reuse("adopted into a vector", given(Purse::add), Purse::add);
    reuse("adopted, then one is moved in", given(Purse::use), take);
    reuse("adopted, then one is stored", given(Purse::use), Purse::watch);
    reuse("a view, then one is adopted", Main::minted, Purse::use);
    reuse("a view, then a library adopts one", Main::minted, Purse::useInLibrary);
    reuse("a view, then one is moved in", Main::minted, take);
    reuse("an element", Main::element, Purse::add);
    reuse(
        "an element of a vector that has grown",
        Main::element,
        (purse, coin) -> {
          purse.reserve(100);
          purse.add(coin);
        });
    reuse("adopted, then a factory's is stored", given(Purse::use), Coin::create, Purse::watch);
    reuse("a view, then a factory's is adopted", Main::minted, Coin::create, Purse::use);
    madeInCpp();
    replaced();
    survivors();
  }

  static Function<Purse, Coin> given(BiConsumer<Purse, Coin> give) {
    return purse -> {
      Coin coin = new Coin(1);
      give.accept(purse, coin);
      return coin;
    };
  }

  static Coin minted(Purse purse) {
    purse.mint(1);
    return purse.top();
  }

  static Coin element(Purse purse) {
    purse.add(new Coin(1));
    return purse.at(0);
  }

  static void reuse(String what, Function<Purse, Coin> first, BiConsumer<Purse, Coin> give) {
    reuse(what, first, Coin::new, give);
  }

  /** The old wrapper is not used between the free and the new object's arrival. */
  static void reuse(
      String what,
      Function<Purse, Coin> first,
      IntFunction<Coin> make,
      BiConsumer<Purse, Coin> give) {
    try (Purse purse = new Purse()) {
      Coin old = first.apply(purse);
      long address = old.address();
      int before = old.value();
      purse.clear();
      try (PointerScope scope = new PointerScope()) {
        Coin next = make.apply(2);
        boolean isReused = next.address() == address;
        give.accept(purse, next);
        show(what, before + " " + isReused + " " + thrown(old::value));
        purse.clear();
      }
    }
  }

  static void madeInCpp() {
    try (Purse purse = new Purse()) {
      Coin old = given(Purse::useInLibrary).apply(purse);
      purse.clear();
      purse.mintLoose(2);
      show("adopted, then C++ points at its own", thrown(old::value));
      purse.meltLoose();
    }
  }

  static void replaced() {
    try (Purse purse = new Purse()) {
      Coin first = given(Purse::use).apply(purse);
      long address = first.address();
      purse.use(new Coin(2));
      Coin third = new Coin(3);
      purse.use(third);
      show("replaced", (third.address() == address) + " " + thrown(first::value));
      show("its successor", third.value() + " " + purse.top().value());
    }
  }

  static void survivors() {
    try (Purse purse = new Purse()) {
      Coin old = minted(purse);
      purse.clear();
      Coin next = new Coin(4);
      Coin shown = purse.useAndShow(next);
      show("a result of the adopting call", shown.value() + " " + thrown(old::value));
      Coin neighbour = new Coin(5);
      purse.add(neighbour);
      Coin view = purse.at(0);
      purse.add(new Coin(6));
      purse.watch(neighbour);
      show("neighbours", next.value() + " " + neighbour.value() + " " + view.value());
    }
  }
}
