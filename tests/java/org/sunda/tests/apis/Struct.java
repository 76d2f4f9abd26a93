package org.sunda.tests.apis;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A random class. A number fills all of it, and {@code digest()} reads all of it. */
final class Struct {
  final Type type;

  private final Dice dice;
  private final Script script;
  private final Palette palette;
  private final String name;
  private final List<Struct> bases;
  private final Map<String, Type> fields = new LinkedHashMap<>();
  private final List<Routine> methods = new ArrayList<>();
  private final List<Routine> virtuals = new ArrayList<>();
  private boolean hides;

  Struct(Dice dice, Script script, Palette palette, String scope, List<Struct> bases) {
    this.dice = dice;
    this.script = script;
    this.palette = palette;
    this.bases = bases;
    name = dice.name();
    String cpp = scope + "::" + name;
    String java = script.javaClassOf(cpp + "*");
    type = new Type(cpp, java, () -> construct(cpp, java), this::digestOf);
  }

  private Code construct(String cpp, String java) {
    int seed = dice.below(1000);
    return new Code("%s(%d)".formatted(cpp, seed), "new %s(%dL)".formatted(java, seed));
  }

  private String digestOf(String object) {
    return "of(%s, %s -> %2$s.digest())".formatted(object, dice.plainName());
  }

  /** Itself, and all that it derives from. */
  Set<Struct> family() {
    Set<Struct> family = new LinkedHashSet<>(List.of(this));
    bases.forEach(base -> family.addAll(base.family()));
    return family;
  }

  /** Its definition, which starts with the given nested types. */
  String define(String nested, boolean basesAreVirtual) {
    String access = basesAreVirtual ? "virtual " : "";
    StringBuilder text = new StringBuilder("struct " + name);
    text.append(bases.isEmpty() ? "" : " : " + Code.join(bases, base -> access + base.type.cpp()));
    text.append(" {\n").append(nested).append("std::uint64_t state = 0;\n");

    StringBuilder sowing = new StringBuilder();
    StringBuilder parts = new StringBuilder();
    for (Struct base : bases) {
      sowing.append(" static_cast<%s&>(*this).sow(++seed);".formatted(base.type.cpp()));
      parts.append(", static_cast<const %s&>(*this)".formatted(base.type.cpp()));
    }
    for (Type field : dice.some(0, 2, palette::copyable)) {
      String member = dice.name();
      fields.put(member, field);
      text.append("%s %s{};\n".formatted(field.cpp(), member));
      sowing.append(" %s = ::digests::make<%s>(++seed);".formatted(member, field.cpp()));
      parts.append(", ").append(member);
    }
    text.append(
        """
        %1$s() = default;
        explicit %1$s(std::int64_t seed) { sow(seed); }
        void sow(std::uint64_t seed) { state = seed;%2$s }
        std::uint64_t digest() const { return ::digests::all(state%3$s); }
        """
            .formatted(name, sowing, parts));
    return text + defineMethods() + "};\n";
  }

  private String defineMethods() {
    StringBuilder text = new StringBuilder();
    for (String method : dice.some(1, 2, dice::name)) {
      int kind = dice.below(4);
      for (Routine routine : palette.routines(method, List.of())) {
        methods.add(routine);
        text.append(
            switch (kind) {
              case 0 -> "static " + routine.define(dice, "", "");
              case 1 -> routine.define(dice, "", "state += ");
              default -> routine.define(dice, "const", "digest() + ");
            });
        text.append('\n');
      }
    }
    if (dice.oneIn(3)) {
      // C++ lets it hide a base's method that has another result, which Java does not.
      hides = true;
      Routine model = (bases.isEmpty() ? this : dice.pick(bases)).methods.getLast();
      String method = bases.isEmpty() ? "operator()" : model.name();
      methods.add(new Routine(method, palette.result(), model.parameters(), List.of()));
      text.append(methods.getLast().define(dice, "const", "digest() + ")).append('\n');
    }
    if (dice.oneIn(3)) {
      virtuals.add(
          new Routine(dice.name(), palette.copyable(), dice.some(0, 2, palette::input), List.of()));
      text.append("virtual ~%s() = default;\n".formatted(name));
    }
    // Overriding them all leaves no method of a diamond ambiguous.
    for (Struct owner : family()) {
      for (Routine routine : owner.virtuals) {
        text.append("virtual ").append(routine.define(dice, "const", "digest() + ")).append('\n');
      }
    }
    return text.toString();
  }

  /** Uses every member of one object, those of its bases through casts. */
  void check() {
    String object = dice.plainName();
    Code made = type.value();
    script.run(
        new Code("auto " + object + " = " + made.cpp(), "var " + object + " = " + made.java()));
    for (Struct owner : family()) {
      Code receiver =
          new Code(
              "static_cast<%s&>(%s).".formatted(owner.type.cpp(), object),
              offersMembersOf(owner)
                  ? object + "."
                  : "new %s((Pointer) %s).".formatted(owner.type.java(), object));
      owner.checkMembers(receiver);
      script.check(type, new Code(object, object));
    }
    virtuals.forEach(this::checkOverride);
  }

  private boolean offersMembersOf(Struct other) {
    return other == this || (!hides && !bases.isEmpty() && bases.getFirst().offersMembersOf(other));
  }

  private void checkMembers(Code receiver) {
    fields.forEach(
        (field, fieldType) -> {
          String qualified = type.cpp() + "::" + field;
          Code getter =
              new Code(
                  receiver.cpp() + field, receiver.java() + Report.methodOf(qualified, 0) + "()");
          script.check(fieldType, getter);
          Code value = fieldType.value();
          script.run(
              new Code(
                  getter.cpp() + " = " + value.cpp(),
                  receiver.java() + Report.methodOf(qualified, 1) + "(" + value.java() + ")"));
          script.check(fieldType, getter);
        });
    methods.forEach(method -> method.check(dice, script, type.cpp(), receiver));
    virtuals.forEach(method -> method.check(dice, script, type.cpp(), receiver));
  }

  /** Has the API call a method that each program overrides in its own subclass. */
  private void checkOverride(Routine method) {
    String caller = script.unique(dice.plainName());
    String arguments = Code.join(method.parameters(), parameter -> parameter.value().cpp());
    script.declare(
        "inline std::uint64_t %s(const %s& object) { return ::digests::of(object.%s(%s)); }"
            .formatted(caller, type.cpp(), method.name(), arguments));
    Composites.Implementation body =
        palette.composites.implement(method.result(), method.parameters());
    String subclass = dice.plainName();
    String cpp =
        "[] { struct %s : %s { %s %s(%s) const override %s }; return %s::%s(%1$s()); }()"
            .formatted(
                subclass,
                type.cpp(),
                method.result().cpp(),
                method.name(),
                body.parameters().cpp(),
                body.block().cpp(),
                script.namespace(),
                caller);
    String java =
        "api.%s(new %s() { @java.lang.Override public %s %s(%s) %s })"
            .formatted(
                caller,
                type.java(),
                method.result().java(),
                Report.methodOf(type.cpp() + "::" + method.name(), method.parameters().size()),
                body.parameters().java(),
                body.block().java());
    script.check(palette.scalars.integer(), new Code(cpp, java));
  }
}
