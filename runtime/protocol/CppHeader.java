import java.util.List;
import java.util.stream.Collectors;

/** Prints one header of the protocol. Its assertions hold C++ to the offsets that Java uses. */
final class CppHeader {
  private final Definition header;
  private final StringBuilder text = new StringBuilder();

  private CppHeader(Definition header) {
    this.header = header;
  }

  static String print(Definition header) {
    return new CppHeader(header).printAll();
  }

  private String printAll() {
    String namespace = header.detail() == null ? "sunda" : header.detail();
    boolean isCore = header.name().equals("core");
    boolean hasRows = !header.membersOfKind("row").isEmpty();
    boolean hasBases = header.membersOfKind("struct").stream().anyMatch(s -> s.detail() != null);
    line("// %s", header.doc());
    line("// Generated from runtime/protocol/protocol.def. Do not edit.");
    line("// clang-format off\n#pragma once\n");
    line(isCore ? "#include <cstddef>\n#include <cstdint>" : "#include \"core.hpp\"");
    if (hasRows) {
      line("\n#include <array>");
    }
    if (hasBases) {
      line("\n#pragma clang diagnostic push");
      line("#pragma clang diagnostic ignored \"-Winvalid-offsetof\"");
    }
    line("\nnamespace %s {", namespace);
    if (isCore) {
      line("\n/// Every argument and result crosses as one of these.\nusing word = std::int64_t;");
    }
    for (Definition definition : header.members()) {
      line("\n/// %s", definition.doc());
      switch (definition.kind()) {
        case "const" -> line("inline %s", constant(definition));
        case "enum" -> printEnum(definition);
        case "struct" -> printStruct(definition);
        default -> printRow(definition);
      }
    }
    line("\n}  // namespace %s", namespace);
    if (hasBases) {
      line("\n#pragma clang diagnostic pop");
    }
    return text.toString();
  }

  private static String constant(Definition constant) {
    return "constexpr %s k%s = %s;".formatted(constant.detail(), constant.name(), constant.value());
  }

  private void printEnum(Definition enumeration) {
    line("enum class %s : unsigned char {", enumeration.name());
    for (Definition value : enumeration.members()) {
      member(value.name() + ",", value);
    }
    line("};");
  }

  private void printStruct(Definition struct) {
    String name = struct.name();
    line("struct %s%s {", name, struct.detail() == null ? "" : " : " + struct.detail());
    for (Definition constant : struct.membersOfKind("const")) {
      member("static " + constant(constant), constant);
    }
    for (Definition field : struct.membersOfKind("")) {
      member(declaration(field) + ";", field);
    }
    line("};");
    int offset = 0;
    for (Definition field : struct.fieldsIn(header)) {
      line("static_assert(offsetof(%s, %s) == %d);", name, field.name(), offset);
      offset += field.bytes();
    }
    line("static_assert(sizeof(%s) == %d);", name, offset);
  }

  private static String declaration(Definition field) {
    if (field.isCharacters()) {
      return "char %s[%d]".formatted(field.name(), field.bytes());
    }
    return field.detail().contains("(*)")
        ? field.detail().replaceFirst("\\(\\*\\)", "(*" + field.name() + ")")
        : field.detail() + " " + field.name();
  }

  /** The compiler fills a row by the names of its cells, and so cannot get their order wrong. */
  private void printRow(Definition row) {
    List<Definition> cells = row.members();
    line("template <class Cell>\nstruct %s {", row.name());
    for (Definition cell : cells) {
      member("Cell " + cell.name() + ";", cell);
    }
    String names = cells.stream().map(Definition::name).collect(Collectors.joining(", "));
    line(
        "\n  [[nodiscard]] std::array<Cell, %d> cells() const { return {%s}; }",
        cells.size(), names);
    line("};");
  }

  private void member(String code, Definition member) {
    if (!member.doc().isEmpty()) {
      line("  /// %s", member.doc());
    }
    line("  %s", code);
  }

  private void line(String format, Object... values) {
    text.append(format.formatted(values)).append('\n');
  }
}
