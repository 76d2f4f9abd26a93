import java.util.List;
import java.util.Locale;

/** Prints one class of the protocol. Its constants are compiled into the classes that use them. */
final class JavaClass {
  static final String PACKAGE = "org.sunda.internal.protocol";

  private final String name;
  private final StringBuilder text = new StringBuilder();

  private JavaClass(String name, String doc, String imports) {
    this.name = name;
    line("// Generated from protocol.def.\npackage %s;\n%s", PACKAGE, imports);
    line("/** %s */\npublic final class %s {\n  private %s() {}", doc, name, name);
  }

  static JavaClass ofConstants(List<Definition> constants) {
    JavaClass type = new JavaClass("Protocol", "The constants that C++ has too.", "");
    constants.forEach(type::addConstant);
    return type;
  }

  static JavaClass ofEnum(Definition enumeration) {
    return numbering(enumeration.name(), enumeration);
  }

  /** Each constant is the distance of a cell from the row's slot. */
  static JavaClass ofRow(Definition row) {
    JavaClass type = numbering(row.name() + "Row", row);
    type.line("\n  public static final int CELLS = %d;", row.members().size());
    return type;
  }

  private static JavaClass numbering(String name, Definition definition) {
    JavaClass type = new JavaClass(name, definition.doc(), "");
    int number = 0;
    for (Definition member : definition.members()) {
      type.describe(member);
      type.line("  public static final int %s = %d;", constantName(member), number++);
    }
    return type;
  }

  /** Each method takes the address of a struct. */
  static JavaClass ofStruct(Definition struct, Definition header) {
    String imports = "\nimport org.sunda.internal.memory.Memory;\n";
    JavaClass type = new JavaClass(struct.name() + "Struct", struct.doc(), imports);
    struct.membersOfKind("const").forEach(type::addConstant);
    StringBuilder clearing = new StringBuilder();
    int offset = 0;
    for (Definition field : struct.fieldsIn(header)) {
      if (field.isCharacters()) {
        type.addCharacters(field, offset);
      } else {
        type.addWord(field, offset);
        clearing.append("    Memory.putLong(struct + %d, 0);\n".formatted(offset));
      }
      offset += field.bytes();
    }
    type.line("\n  public static final long BYTES = %d;", offset);
    type.line("\n  /** Zeroes every word, and returns the struct. */");
    type.line("  public static long clear(long struct) {\n%s    return struct;\n  }", clearing);
    return type;
  }

  String name() {
    return name;
  }

  String source() {
    return text + "}\n";
  }

  private void addConstant(Definition constant) {
    boolean isWord = constant.detail().equals("word");
    describe(constant);
    line(
        "  public static final %s %s = %s;",
        isWord ? "long" : constant.detail(),
        constantName(constant),
        isWord ? constant.value().replaceFirst("\\w+", "$0L") : constant.value());
  }

  private void addWord(Definition field, int offset) {
    String setter =
        "set" + Character.toUpperCase(field.name().charAt(0)) + field.name().substring(1);
    describe(field);
    line("  public static long %s(long struct) {", field.name());
    line("    return Memory.getLong(struct + %d);\n  }", offset);
    line("\n  public static void %s(long struct, long value) {", setter);
    line("    Memory.putLong(struct + %d, value);\n  }", offset);
  }

  private void addCharacters(Definition field, int offset) {
    describe(field);
    line("  public static long %sAddress(long struct) {", field.name());
    line("    return struct + %d;\n  }", offset);
    line("\n  public static final int %s_BYTES = %d;", constantName(field), field.bytes());
  }

  private static String constantName(Definition definition) {
    return definition.name().replaceAll("(?<=[a-z])(?=[A-Z])", "_").toUpperCase(Locale.ROOT);
  }

  private void describe(Definition member) {
    line(member.doc().isEmpty() ? "" : "\n  /** %s */", member.doc());
  }

  private void line(String format, Object... values) {
    text.append(format.formatted(values)).append('\n');
  }
}
