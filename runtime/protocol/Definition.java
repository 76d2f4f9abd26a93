import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One declaration of protocol.def, with those inside it.
 *
 * <pre>
 * ## text                      a comment on the file
 * # text                       describes the next line; so does one at the end of a line
 * header NAME [in NAMESPACE]   starts a C++ header
 * const Name: TYPE = VALUE     a word, an int or a char; it may be inside a struct
 * enum Name                    its values follow, indented
 * struct Name[: Base]          its fields follow as "name: TYPE"; each is a word wide, or char[N]
 * row Name                     the names of consecutive cells of a table follow
 * </pre>
 *
 * @param kind its keyword, or "" for a value, a field or a cell
 * @param detail the namespace of a header, the base of a struct, or a type
 */
record Definition(
    String kind, String name, String detail, String value, String doc, List<Definition> members) {
  static final int WORD_BYTES = 8;

  private static final Pattern LINE =
      Pattern.compile(
          "( *)(?:(header|const|enum|struct|row) )?(\\w+)(?:(?::| in) (.+?))?(?: = (.+?))?"
              + "(?: +# (.*))?");
  private static final Pattern CHARACTERS = Pattern.compile("char\\[(\\d+)]");

  /** Returns the headers. */
  static List<Definition> read(Path file) throws IOException {
    List<Definition> headers = new ArrayList<>();
    String doc = "";
    for (String line : Files.readAllLines(file)) {
      if (line.startsWith("# ")) {
        doc = line.substring(2);
      } else if (!line.isBlank() && !line.startsWith("##")) {
        Matcher parts = LINE.matcher(line);
        if (!parts.matches()) {
          throw new IllegalArgumentException(file + ": this is no declaration: " + line);
        }
        Definition definition = of(parts, doc);
        doc = "";
        if (definition.kind.equals("header")) {
          headers.add(definition);
        } else {
          List<Definition> inHeader = headers.getLast().members;
          (parts.group(1).isEmpty() ? inHeader : inHeader.getLast().members).add(definition);
        }
      }
    }
    return headers;
  }

  private static Definition of(Matcher parts, String docAbove) {
    return new Definition(
        parts.group(2) == null ? "" : parts.group(2),
        parts.group(3),
        parts.group(4),
        parts.group(5),
        parts.group(6) == null ? docAbove : parts.group(6),
        new ArrayList<>());
  }

  List<Definition> membersOfKind(String wanted) {
    return members.stream().filter(member -> member.kind.equals(wanted)).toList();
  }

  /** Returns the fields of a struct of {@code header}, those of its base first. */
  List<Definition> fieldsIn(Definition header) {
    List<Definition> fields = new ArrayList<>();
    for (Definition base : header.membersOfKind("struct")) {
      if (base.name.equals(detail)) {
        fields.addAll(base.fieldsIn(header));
      }
    }
    fields.addAll(membersOfKind(""));
    return fields;
  }

  boolean isCharacters() {
    return CHARACTERS.matcher(detail).matches();
  }

  /** Returns the size of a field. */
  int bytes() {
    Matcher characters = CHARACTERS.matcher(detail);
    return characters.matches() ? Integer.parseInt(characters.group(1)) : WORD_BYTES;
  }
}
