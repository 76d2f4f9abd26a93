package org.sunda.tests.apis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Decides what one API declares, and in which order. */
final class Author {
  private final Dice dice;
  private final Script script;
  private final Palette palette;
  private final List<Struct> structs = new ArrayList<>();
  private final boolean basesAreVirtual;

  Author(Dice dice, Script script) {
    this.dice = dice;
    this.script = script;
    palette = new Palette(dice, script);
    basesAreVirtual = dice.oneIn(4);
  }

  void write() {
    script.declare(enumeration(script.namespace()));
    int count = 1 + dice.below(3);
    int containerAfter = dice.below(2 * count);
    for (int i = 0; i < count; i++) {
      script.declare(struct(script.namespace()));
      if (i == containerAfter) {
        palette.compose(true);
      }
      if (dice.oneIn(2)) {
        palette.compose(false);
      }
    }
    structs.forEach(Struct::check);
    functions();
    functions();
    constant();
  }

  private String enumeration(String scope) {
    String name = dice.name();
    Type underlying = palette.scalars.integer();
    // An unscoped enum's enumerators are in the scope around it.
    boolean isScoped = !dice.oneIn(3);
    Set<String> taken = new HashSet<>();
    List<String> names = dice.some(1, 3, () -> isScoped ? dice.nameOutside(taken) : dice.name());
    String cpp = scope + "::" + name;
    String java = script.javaClassOf(cpp);
    Supplier<Code> values =
        () -> {
          int index = dice.below(names.size());
          return new Code(cpp + "::" + names.get(index), java + ".values()[" + index + "]");
        };
    palette.enums.add(new Type(cpp, java, values, "of(%s.value)"::formatted, true));
    String enumerators = Code.join(names, each -> each + " = " + underlying.value().cpp());
    return "enum %s%s : %s { %s };\n"
        .formatted(isScoped ? "class " : "", name, underlying.cpp(), enumerators);
  }

  private String struct(String scope) {
    Struct struct = new Struct(dice, script, palette, scope, chooseBases());
    String nested = "";
    if (scope.equals(script.namespace()) && dice.oneIn(4)) {
      nested = dice.oneIn(2) ? enumeration(struct.type.cpp()) : struct(struct.type.cpp());
    }
    String text = struct.define(nested, basesAreVirtual);
    structs.add(struct);
    palette.classes.add(struct.type);
    return text;
  }

  private List<Struct> chooseBases() {
    if (structs.isEmpty() || dice.oneIn(4)) {
      return List.of();
    }
    Struct first = dice.pick(structs);
    Struct second = dice.pick(structs);
    boolean isAmbiguous =
        !basesAreVirtual && !Collections.disjoint(first.family(), second.family());
    return first == second || isAmbiguous ? List.of(first) : List.of(first, second);
  }

  /** An awkward name is in other APIs of the build too, so a parameter tells them apart. */
  private void functions() {
    boolean isAwkward = dice.oneIn(2);
    String name = isAwkward ? dice.name() : script.unique(dice.plainName());
    List<Type> leading =
        isAwkward ? List.of(dice.pick(palette.classes).spelled("const %s&", "%s")) : List.of();
    for (Routine routine : palette.routines(name, leading)) {
      script.declare("inline " + routine.define(dice, "", ""));
      routine.check(dice, script, script.namespace(), new Code(script.namespace() + "::", "api."));
    }
  }

  private void constant() {
    Type type = dice.oneIn(3) ? palette.scalars.cString() : palette.scalars.number();
    String name = script.unique("CONSTANT");
    String value = type.value().cpp();
    boolean isMacro = dice.oneIn(2);
    script.declare(
        isMacro
            ? "#define %s %s".formatted(name, value)
            : "constexpr %s %s = %s;".formatted(type.cpp(), name, value));
    script.check(type, new Code(isMacro ? name : script.namespace() + "::" + name, "api." + name));
  }
}
