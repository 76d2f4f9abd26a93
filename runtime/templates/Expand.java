import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Expands templates into Java sources: {@code java Expand.java OUTPUT_DIR LIST TEMPLATE...}. LIST
 * receives the names of the sources, for javac.
 *
 * <pre>
 * ## text            a comment
 * #table NAME        up to #end: a line of column names, then rows; cells are separated by |
 * #for NAME          repeats up to #end for each row, with its cells as variables
 * #count KEY N       repeats up to #end with KEY from 0 to N, and KEYLeft from N to 0
 * #if KEY A B...     up to #else or #end, if KEY is one of the values
 * #file PATH         sends what follows to OUTPUT_DIR/PATH
 * ${KEY}             the value of KEY
 * ${KEY*TEXT}        TEXT, KEY times, with # replaced by 0, 1...
 * </pre>
 */
final class Expand {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)(?:\\*([^}]*))?}");
  private static final Pattern OPENS_BLOCK = Pattern.compile("#(table|for|count|if) .*");

  private final Path template;
  private final List<String> lines;
  private final Map<String, List<Map<String, String>>> tables = new HashMap<>();
  private final Map<String, StringBuilder> files = new HashMap<>();
  private StringBuilder output;

  private Expand(Path template) throws IOException {
    this.template = template;
    this.lines = Files.readAllLines(template);
  }

  public static void main(String[] args) throws IOException {
    List<String> written = new ArrayList<>();
    for (String template : Arrays.copyOfRange(args, 2, args.length)) {
      Expand expansion = new Expand(Path.of(template));
      expansion.expand(0, expansion.lines.size(), Map.of());
      for (Map.Entry<String, StringBuilder> file : expansion.files.entrySet()) {
        Path path = Path.of(args[0], file.getKey());
        Files.createDirectories(path.getParent());
        Files.writeString(path, file.getValue());
        written.add(path.toString());
      }
    }
    Files.write(Path.of(args[1]), written);
  }

  private void expand(int from, int to, Map<String, String> variables) {
    int at = from;
    while (at < to) {
      String line = lines.get(at);
      if (OPENS_BLOCK.matcher(line).matches()) {
        int end = find("#end", at, to);
        if (end == to) {
          throw error(at, "this block has no #end");
        }
        expandBlock(at, end, variables);
        at = end;
      } else if (line.startsWith("#file ")) {
        output = new StringBuilder("// Generated from " + template.getFileName() + ".\n");
        files.put(substitute(at, variables).substring("#file ".length()), output);
      } else if (!line.startsWith("#") && output != null) {
        output.append(substitute(at, variables)).append('\n');
      } else if (!line.startsWith("##") && !line.isBlank()) {
        throw error(at, "expected a directive, or text after a #file");
      }
      at++;
    }
  }

  private void expandBlock(int start, int end, Map<String, String> variables) {
    List<String> words = List.of(substitute(start, variables).split(" +"));
    String name = words.get(1);
    switch (words.getFirst()) {
      case "#table" -> tables.put(name, readTable(start + 1, end));
      case "#for" -> {
        for (Map<String, String> row : lookUp(tables, name, start)) {
          expand(start + 1, end, with(variables, row));
        }
      }
      case "#count" -> {
        int last = Integer.parseInt(words.get(2));
        for (int n = 0; n <= last; n++) {
          Map<String, String> counts = Map.of(name, "" + n, name + "Left", "" + (last - n));
          expand(start + 1, end, with(variables, counts));
        }
      }
      default -> {
        int otherwise = find("#else", start, end);
        if (words.subList(2, words.size()).contains(lookUp(variables, name, start))) {
          expand(start + 1, otherwise, variables);
        } else {
          expand(otherwise + 1, end, variables);
        }
      }
    }
  }

  /** Returns the line of the block's own {@code directive}, or {@code to} if it has none. */
  private int find(String directive, int start, int to) {
    int depth = 0;
    for (int at = start + 1; at < to; at++) {
      String line = lines.get(at);
      if (depth == 0 && line.equals(directive)) {
        return at;
      }
      depth += OPENS_BLOCK.matcher(line).matches() ? 1 : line.equals("#end") ? -1 : 0;
    }
    return to;
  }

  private List<Map<String, String>> readTable(int from, int to) {
    String[] columns = lines.get(from).split("\\|", -1);
    List<Map<String, String>> rows = new ArrayList<>();
    for (int at = from + 1; at < to; at++) {
      String[] cells = lines.get(at).split("\\|", -1);
      if (cells.length != columns.length) {
        throw error(at, "expected " + columns.length + " cells");
      }
      Map<String, String> row = new HashMap<>();
      for (int i = 0; i < cells.length; i++) {
        row.put(columns[i].strip(), cells[i].strip());
      }
      rows.add(row);
    }
    return rows;
  }

  private String substitute(int at, Map<String, String> variables) {
    return VARIABLE
        .matcher(lines.get(at))
        .replaceAll(
            match -> {
              String value = lookUp(variables, match.group(1), at);
              return Matcher.quoteReplacement(
                  match.group(2) == null ? value : repeat(match.group(2), Integer.parseInt(value)));
            });
  }

  private static String repeat(String text, int times) {
    StringBuilder all = new StringBuilder();
    for (int i = 0; i < times; i++) {
      all.append(text.replace("#", Integer.toString(i)));
    }
    return all.toString();
  }

  private static Map<String, String> with(Map<String, String> outer, Map<String, String> inner) {
    Map<String, String> both = new HashMap<>(outer);
    both.putAll(inner);
    return both;
  }

  private <T> T lookUp(Map<String, T> map, String name, int at) {
    if (!map.containsKey(name)) {
      throw error(at, name + " is not defined");
    }
    return map.get(name);
  }

  private IllegalArgumentException error(int at, String message) {
    return new IllegalArgumentException(template + ":" + (at + 1) + ": " + message);
  }
}
