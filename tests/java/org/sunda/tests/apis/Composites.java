package org.sunda.tests.apis;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Types that are made from others: containers, optionals, pairs, variants and callbacks. */
final class Composites {
  private final Dice dice;
  private final Script script;

  Composites(Dice dice, Script script) {
    this.dice = dice;
    this.script = script;
  }

  Type sequence(Type element) {
    String template = dice.pick(List.of("vector", "vector", "deque", "list"));
    String cpp = "std::%s<%s>".formatted(template, element.cpp());
    return container(cpp, "push_back", element.values(), element.digest(), false);
  }

  Type set(Type key) {
    return container("std::set<" + key.cpp() + ">", "insert", key.values(), key.digest(), false);
  }

  Type map(Type key, Type value) {
    return container(
        "std::map<%s, %s>".formatted(key.cpp(), value.cpp()),
        "put",
        () -> Code.list(List.of(key.value(), value.value())).withCpp("{%s}"),
        both(key, "getKey()", value, "getValue()"),
        true);
  }

  /** Of equal keys, C++ keeps the first in a list, and Java the last that it puts. */
  private Type container(
      String cpp, String adder, Supplier<Code> items, UnaryOperator<String> digest, boolean isMap) {
    return named(
        cpp,
        java -> {
          List<Code> chosen = dice.some(0, 3, items);
          String it = dice.plainName();
          String adding =
              chosen.stream()
                  .map(item -> "%s.%s(%s);".formatted(it, adder, anyForm(item)))
                  .collect(Collectors.joining(" "));
          return new Code(
              "(%s{%s})".formatted(cpp, Code.list(isMap ? chosen.reversed() : chosen).cpp()),
              "filled(new %s(), %s -> { %s })".formatted(java, it, adding));
        },
        lambda("ofEach", digest));
  }

  Type optional(Type element) {
    String cpp = "std::optional<" + element.cpp() + ">";
    return named(
        cpp,
        java -> construct(cpp, java, dice.oneIn(3) ? List.of() : List.of(element.value())),
        lambda("of", it -> "%s.has_value() ? %s : 0".formatted(it, part(element, it, "get()"))));
  }

  Type pair(Type first, Type second) {
    boolean isTuple = dice.oneIn(2);
    String cpp = "std::%s<%s, %s>".formatted(isTuple ? "tuple" : "pair", first.cpp(), second.cpp());
    return named(
        cpp,
        java -> construct(cpp, java, List.of(first.value(), second.value())),
        isTuple
            ? both(first, "get0()", second, "get1()")
            : both(first, "first()", second, "second()"));
  }

  /** The two must have different Java types. */
  Type variant(Type first, Type second) {
    String cpp = "std::variant<%s, %s>".formatted(first.cpp(), second.cpp());
    return named(
        cpp,
        java -> construct(cpp, java, List.of((dice.oneIn(2) ? first : second).value())),
        lambda(
            "of",
            it ->
                "%s.index() == 0 ? %s : %s + 1"
                    .formatted(it, part(first, it, "get0()"), part(second, it, "get1()"))));
  }

  /** An instance of a template of the API's own, which has a type and a number as arguments. */
  Type box(Type element) {
    String name = dice.name();
    script.declare(
        """
        template <class T, int N> struct %1$s {
          T item{};
          %1$s() = default;
          explicit %1$s(std::int64_t seed) : item(::digests::make<T>(seed)) {}
          %1$s(const T& content, bool) : item(content) {}
          T content() const { return item; }
          std::uint64_t digest() const { return ::digests::of(item) + N; }
        };\
        """
            .formatted(name));
    int number = dice.below(9) - 4;
    String cpp = "%s::%s<%s, %d>".formatted(script.namespace(), name, element.cpp(), number);
    return named(
        cpp,
        java -> construct(cpp, java, List.of(element.value(), new Code("true", "true"))),
        lambda(
            "of", it -> part(element, it, dice.oneIn(2) ? "item()" : "content()") + "+ " + number));
  }

  /** A lambda that notes its arguments, for a {@code std::function} or a C function pointer. */
  Type callback(Type result, List<Type> parameters, boolean isPointer) {
    String pattern = isPointer ? "std::add_pointer_t<%s(%s)>" : "std::function<%s(%s)>";
    Supplier<Code> values =
        () -> {
          Implementation body = implement(result, parameters);
          return new Code(
              "[](%s) -> %s %s"
                  .formatted(body.parameters().cpp(), result.cpp(), body.block().cpp()),
              "(%s) -> %s".formatted(body.parameters().java(), body.block().java()));
        };
    String cpp = pattern.formatted(result.cpp(), Code.join(parameters, Type::cpp));
    return new Type(cpp, "", values, UnaryOperator.identity());
  }

  record Implementation(Code parameters, Code block) {}

  /** A function of the calling program's own, for the API to call back. */
  Implementation implement(Type result, List<Type> parameters) {
    List<Code> declared = new ArrayList<>();
    StringBuilder cpp = new StringBuilder();
    StringBuilder java = new StringBuilder();
    for (Type type : parameters) {
      String name = dice.plainName();
      declared.add(new Code(type.cpp() + " " + name, type.java() + " " + name));
      cpp.append("::digests::see(::digests::of(%s)); ".formatted(name));
      java.append("see(%s); ".formatted(type.digestOf(name)));
    }
    Code value = result.value();
    String block = "{ %sreturn %s; }";
    return new Implementation(
        Code.list(declared),
        new Code(block.formatted(cpp, value.cpp()), block.formatted(java, value.java())));
  }

  private Type named(String cpp, Function<String, Code> values, UnaryOperator<String> digest) {
    String java = script.javaClassOf(cpp + "*");
    return new Type(cpp, java, () -> values.apply(java), digest);
  }

  private Code construct(String cpp, String java, List<Code> arguments) {
    Code list = Code.list(arguments);
    return new Code(cpp + "(" + list.cpp() + ")", "new " + java + "(" + anyForm(list) + ")");
  }

  private String anyForm(Code code) {
    return dice.oneIn(2) ? code.java() : code.plainJava();
  }

  private UnaryOperator<String> both(Type first, String getFirst, Type second, String getSecond) {
    return lambda(
        "of",
        it -> "mix(%s, %s)".formatted(part(first, it, getFirst), part(second, it, getSecond)));
  }

  private static String part(Type type, String whole, String getter) {
    return type.digestOf(whole + "." + getter);
  }

  private UnaryOperator<String> lambda(String helper, UnaryOperator<String> body) {
    return expression -> {
      String it = dice.plainName();
      return "%s(%s, %s -> %s)".formatted(helper, expression, it, body.apply(it));
    };
  }
}
