package org.sunda.tests.apis;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Supplier;
import org.sunda.tests.Platform;

/** Numbers and strings, with values at their edges. */
final class Scalars {
  private static final List<String> TEXTS =
      List.of("", "mace", "café 名前 🌶", "\"*/ \\u0022 `$0` %s\n", "x".repeat(300));

  /** In full, as a class that a program extends may have a member of this name. */
  private static final String BYTES = "org.bytedeco.javacpp.BytePointer";

  private final Dice dice;

  Scalars(Dice dice) {
    this.dice = dice;
  }

  Type integer() {
    return switch (dice.below(4)) {
      case 0 -> integer("byte", "char", "std::int8_t", "std::uint8_t");
      case 1 -> integer("short", "short", "std::uint16_t");
      case 2 -> integer("int", "int", "unsigned");
      default -> integer("long", "long", "std::int64_t", "std::size_t", "unsigned long long");
    };
  }

  private Type integer(String java, String... spellings) {
    String cpp = dice.pick(List.of(spellings));
    // Java's long is wider than Windows's.
    boolean isNarrow = cpp.equals("long") && Platform.TESTED.isWindows();
    Supplier<Object> bits = () -> isNarrow ? (int) dice.bits() : dice.bits();
    return number(cpp, java, new Code("0x%xULL", "0x%xL"), bits);
  }

  Type number() {
    return switch (dice.below(8)) {
      case 0 -> number("bool", "boolean", new Code("%s", "%s"), () -> dice.oneIn(2));
      case 1 -> real("float");
      case 2 -> real("double");
      case 3 -> integer("char", "char16_t");
      default -> integer();
    };
  }

  private Type real(String name) {
    List<Double> edges = List.of(-0.0, 0.1, 0x1p-149, -3.4e38);
    return number(
        name,
        name,
        new Code("%a", "%a"),
        () -> dice.oneIn(2) ? dice.pick(edges) : dice.bits() / 3.0);
  }

  private static Type number(String cpp, String java, Code literal, Supplier<Object> numbers) {
    Supplier<Code> values =
        () -> {
          Object number = numbers.get();
          return new Code(
              "static_cast<%s>(%s)".formatted(cpp, literal.cpp().formatted(number)),
              "(%s) %s".formatted(java, literal.java().formatted(number)));
        };
    return new Type(cpp, java, values, "of(%s)"::formatted);
  }

  Type string() {
    return text("std::string", "std::string(%s, %d)", "a\0b");
  }

  Type stringView() {
    return text("std::string_view", "std::string_view(%s, %d)", "a\0b");
  }

  Type cString() {
    return text("const char*", "static_cast<const char*>(%s)", "ab");
  }

  private Type text(String cpp, String pattern, String special) {
    Supplier<Code> values =
        () -> {
          String text = dice.oneIn(6) ? special : dice.pick(TEXTS);
          byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
          StringBuilder inCpp = new StringBuilder("\"");
          for (byte unit : bytes) {
            inCpp.append(escaped(unit & 0xFF));
          }
          StringBuilder inJava = new StringBuilder("\"");
          text.chars().forEach(c -> inJava.append(c < 0x80 ? escaped(c) : "\\u%04x".formatted(c)));
          return new Code(
              pattern.formatted(inCpp + "\"", bytes.length),
              "new " + BYTES + "(" + inJava + "\")",
              inJava + "\"");
        };
    return new Type(cpp, BYTES, values, "of(%s)"::formatted);
  }

  private static String escaped(int unit) {
    boolean isPlain = unit >= ' ' && unit < 0x7F && unit != '"' && unit != '\\';
    return isPlain ? Character.toString(unit) : "\\%03o".formatted(unit);
  }
}
