package org.sunda.tests.apis;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** The random choices and the names of one API. */
final class Dice {
  /** Valid in C++, and taken in Java, in the runtime or in generated code. */
  private static final List<String> AWKWARD =
      List.of(
          """
          abstract assert boolean byte extends final finally import instanceof interface native null
          package super synchronized throws transient record var yield sealed permits
          wait notify hashCode getClass toString equals clone finalize close address position limit
          capacity fill zero put get isNull deallocate name ordinal values valueOf value intern
          Object String Pointer BytePointer Class Enum Override Deprecated Iterable Iterator Long
          Integer Math System Loader Deallocator Args Words Frame Results Scratch Name Cast Const
          IntVector java org demo api global internal lambda presets p size arg0 a0 self result
          word e größe 名前 a$b _x
          """
              .strip()
              .split("\\s+"));

  private final SplittableRandom random;
  private final Set<String> used = new HashSet<>();
  private int count;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean oneIn(int times) {
    return below(times) == 0;
  }

  <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  /** Bits that are often at the edge of some width. */
  long bits() {
    return oneIn(2) ? random.nextLong() : (-1L << pick(List.of(0, 7, 15, 31, 63))) - below(2);
  }

  <T> List<T> some(int least, int most, Supplier<T> maker) {
    List<T> items = new ArrayList<>();
    for (int left = least + below(most - least + 1); left > 0; left--) {
      items.add(maker.get());
    }
    return items;
  }

  /** A name that nothing else in this API has. */
  String plainName() {
    return "n" + ++count;
  }

  /** The same, but awkward more often than not. */
  String name() {
    return nameOutside(used);
  }

  /** A name that is new to {@code taken}, and joins it. */
  String nameOutside(Set<String> taken) {
    String name = pick(AWKWARD);
    return oneIn(3) || !taken.add(name) ? plainName() : name;
  }
}
