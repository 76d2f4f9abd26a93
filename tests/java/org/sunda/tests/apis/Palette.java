package org.sunda.tests.apis;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The types that an API has so far, and random signatures from them. */
final class Palette {
  final Scalars scalars;
  final Composites composites;
  final List<Type> enums = new ArrayList<>();
  final List<Type> classes = new ArrayList<>();

  private final Dice dice;
  private final List<Type> composed = new ArrayList<>();

  Palette(Dice dice, Script script) {
    this.dice = dice;
    scalars = new Scalars(dice);
    composites = new Composites(dice, script);
  }

  /** Adds a type that is made from earlier ones. Containers take longest to compile. */
  void compose(boolean isContainer) {
    composed.add(
        switch (isContainer ? dice.below(4) : 4 + dice.below(4)) {
          case 0, 1 -> composites.sequence(copyable());
          case 2 -> composites.map(key(), copyable());
          case 3 -> composites.set(key());
          case 4 -> composites.optional(copyable());
          case 5 -> composites.pair(copyable(), copyable());
          case 6 ->
              composites.variant(
                  scalars.number(), dice.oneIn(2) ? scalars.string() : anyOf(classes));
          default -> composites.box(copyable());
        });
  }

  private Type anyOf(List<Type> types) {
    return types.isEmpty() ? scalars.string() : dice.pick(types);
  }

  private Type key() {
    return dice.oneIn(2) ? scalars.integer() : dice.oneIn(2) ? scalars.string() : anyOf(enums);
  }

  Type copyable() {
    return switch (dice.below(8)) {
      case 0, 1 -> scalars.number();
      case 2 -> scalars.string();
      case 3 -> anyOf(enums);
      case 4 -> anyOf(classes);
      case 5 -> classes.isEmpty() ? scalars.number() : pointer("shared", dice.pick(classes));
      default -> composed.isEmpty() ? scalars.number() : dice.pick(composed);
    };
  }

  private static Type pointer(String kind, Type target) {
    return target.spelled(
        "std::" + kind + "_ptr<%s>", "std::make_" + kind + "<" + target.cpp() + ">(%s)");
  }

  Type result() {
    return !classes.isEmpty() && dice.oneIn(10)
        ? pointer("unique", dice.pick(classes))
        : copyable();
  }

  /** One that a default argument, a virtual method or a callback can have. */
  Type input() {
    return dice.oneIn(2) ? copyable() : copyable().spelled("const %s&", "%s");
  }

  private Type parameter() {
    return switch (dice.below(classes.isEmpty() ? 14 : 16)) {
      case 0 -> dice.oneIn(2) ? scalars.stringView() : scalars.cString();
      case 1 ->
          dice.oneIn(3)
              ? functionPointer()
              : composites.callback(copyable(), dice.some(0, 2, this::input), false);
      case 14 ->
          dice.oneIn(2)
              ? dice.pick(classes).spelled("%s&", "::digests::lend(%s)")
              : dice.pick(classes).spelled("const %s*", "&::digests::lend(%s)");
      case 15 -> result();
      default -> input();
    };
  }

  private Type functionPointer() {
    return composites.callback(scalars.number(), dice.some(0, 3, scalars::number), true);
  }

  /** One routine that may have default arguments, or else a few overloads. */
  List<Routine> routines(String name, List<Type> leading) {
    List<Type> parameters = new ArrayList<>(leading);
    // Calls with over twelve words go another way.
    parameters.addAll(
        dice.oneIn(30) ? dice.some(11, 14, scalars::number) : dice.some(0, 2, this::parameter));
    if (dice.oneIn(4)) {
      List<Routine> overloads = new ArrayList<>();
      Set<String> javaTypes = new HashSet<>();
      for (Type last : List.of(scalars.number(), scalars.number(), anyOf(classes))) {
        if (javaTypes.add(last.java())) {
          List<Type> all = new ArrayList<>(parameters);
          all.add(last);
          overloads.add(new Routine(name, result(), all, List.of()));
        }
      }
      return overloads;
    }
    List<Type> optional = dice.oneIn(2) ? List.of() : dice.some(1, 2, this::input);
    parameters.addAll(optional);
    return List.of(
        new Routine(name, result(), parameters, optional.stream().map(Type::value).toList()));
  }
}
