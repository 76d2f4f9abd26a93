package org.sunda.tests.lifetimes;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.sunda.tests.lifetimes.Feature.Method;

/**
 * One seed's C++ classes, which store, replace, adopt, grow and free, and the Java that hands them
 * to {@code support.Exercise}.
 */
public record RandomLibrary(String header, String source, String java) {
  public static final String INCLUDES =
      """
      #pragma once
      #include <deque>
      #include <list>
      #include <memory>
      #include <set>
      #include <stdexcept>
      #include <vector>
      """;

  public static RandomLibrary of(int seed, boolean areBodiesVisible) {
    Random random = new Random(seed * 0x9E37_79B9_7F4A_7C15L);
    List<Feature> features = new ArrayList<>();
    for (int count = 2 + random.nextInt(4); count > 0; count--) {
      features.add(randomFeature(random, areBodiesVisible));
    }
    Classes classes = new Classes(areBodiesVisible);
    addItem(classes, random);
    addKeeper(classes, features, random);
    String java =
        """
            new Exercise<Keeper, Item>(%d, Item::new, Item::make, Item::value, Item::destroy)
                .keepers(Keeper::new, Keeper::new, Keeper::total, Keeper::swap)
        %s        .run();
        """
            .formatted(seed, join(features, feature -> "        ." + feature.java() + "\n"));
    Function<Object, String> named =
        text -> text.toString().replaceAll("\\b(Item|Route|Keeper|Hidden)\\b", "$1" + seed);
    return new RandomLibrary(
        named.apply(classes.header), named.apply(classes.source), named.apply(java));
  }

  private static Feature randomFeature(Random random, boolean areBodiesVisible) {
    return switch (random.nextInt(areBodiesVisible ? 11 : 12)) {
      case 0, 1 -> Feature.slot(random);
      case 2, 3 -> Feature.list(random);
      case 4 -> Feature.route(random);
      case 5 -> Feature.text(random);
      case 6 -> Feature.child(random);
      case 7 -> Feature.children(random, areBodiesVisible);
      case 8 -> Feature.values();
      case 9, 10 -> Feature.someChildren(random, areBodiesVisible);
      default -> Feature.hidden(random);
    };
  }

  private static String join(List<Feature> features, Function<Feature, String> part) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < features.size(); i++) {
      text.append(part.apply(features.get(i)).replace("$", "Of" + i));
    }
    return text.toString();
  }

  /** Its number is on the heap, so that the sanitizer sees a use after its destructor. */
  private static void addItem(Classes classes, Random random) {
    classes.open("Item");
    classes.add("explicit ", new Method("", "Item(int id)", "digits.assign(3, id);"));
    switch (random.nextInt(3)) {
      case 0 -> classes.add("", new Method("", "~Item()", "digits[0] = -1;"));
      case 1 -> classes.add("virtual ", new Method("", "~Item()", "digits[0] = -1;"));
      default -> classes.header.append("  // Its destructor is the compiler's.\n");
    }
    classes.add(
        "", new Method("int", "value() const", "return digits[0] + digits[1] - digits[2];"));
    classes.add("static ", new Method("Item*", "make(int id)", "return new Item(id);"));
    classes.add("static ", new Method("void", "destroy(Item* item)", "delete item;"));
    classes.close("std::vector<int> digits;");
    classes.header.append("struct Route { Item* item = nullptr; };\nstruct Hidden;\n");
    classes.source.append("struct Hidden { std::vector<Item*> items; };\n");
  }

  private static void addKeeper(Classes classes, List<Feature> features, Random random) {
    classes.open("Keeper");
    classes.header.append("  Keeper(const Keeper&) = delete;\n");
    classes.add("", new Method("", "Keeper()", ""));
    classes.add("explicit ", new Method("", "Keeper(const Item* item)", "origin = item;"));
    String reading = random.nextBoolean() ? "volatile long last = total(); (void) last; " : "";
    classes.add("", new Method("", "~Keeper()", reading + join(features, Feature::ending)));
    for (int i = 0; i < features.size(); i++) {
      for (Method method : features.get(i).methods()) {
        String number = "Of" + i;
        classes.add(
            "",
            new Method(
                method.result(),
                method.signature().replace("$", number),
                method.body().replace("$", number)));
      }
    }
    String adding = join(features, feature -> feature.total() + " ");
    classes.add(
        "",
        new Method(
            "long",
            "total() const",
            "long sum = origin ? origin->value() : 0; " + adding + "return sum;"));
    String swapping = join(features, feature -> "std::swap(m$, other.m$); ");
    classes.add("", new Method("void", "swap(Keeper& other)", swapping));
    classes.close("const Item* origin = nullptr; " + join(features, Feature::member));
  }

  /** Writes each body in the header, or else in the source. */
  private static final class Classes {
    final StringBuilder header = new StringBuilder();
    final StringBuilder source = new StringBuilder();
    private final boolean areBodiesVisible;
    private String name;

    Classes(boolean areBodiesVisible) {
      this.areBodiesVisible = areBodiesVisible;
    }

    void open(String type) {
      name = type;
      header.append("class ").append(type).append(" {\n public:\n");
    }

    void add(String specifier, Method method) {
      String body = " { " + method.body() + " }\n";
      header.append("  " + specifier + method.result() + " " + method.signature());
      header.append(areBodiesVisible ? body : ";\n");
      if (!areBodiesVisible) {
        source.append(method.result() + " " + name + "::" + method.signature() + body);
      }
    }

    void close(String members) {
      header.append(" private:\n  ").append(members).append("\n};\n");
    }
  }
}
