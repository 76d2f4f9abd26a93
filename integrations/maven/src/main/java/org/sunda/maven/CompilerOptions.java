package org.sunda.maven;

import java.io.File;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * JavaCPP's {@code compilerOptions}, sorted by where Sunda takes them. JavaCPP has one command that
 * both compiles and links.
 *
 * @param arguments of {@code sunda build}
 * @param variables {@code CXXFLAGS} and {@code LDFLAGS}
 */
record CompilerOptions(List<String> arguments, Map<String, String> variables) {
  private static final String SOURCE = "[^-].*\\.(c|cc|cpp|cxx)";
  private static final String FOR_LINK = "-(Wl,|static|shared|rdynamic).*|[^-].*\\.(a|o|so[.\\d]*)";
  private static final String FOR_BOTH = "-f.*|-pthread";
  private static final String OLDER_STANDARD = "-std=(c|gnu)\\+\\+(98|03|0x|11|1y|14)";

  static CompilerOptions of(List<String> options) {
    CompilerOptions sorted = new CompilerOptions(new ArrayList<>(), new TreeMap<>());
    for (Iterator<String> rest = options.iterator(); rest.hasNext(); ) {
      String option = rest.next();
      if (option.equals("-Xlinker") && rest.hasNext()) {
        sorted.addTo("LDFLAGS", option);
        sorted.addTo("LDFLAGS", rest.next());
      } else {
        sorted.add(option.matches("-[IDLl]") && rest.hasNext() ? option + rest.next() : option);
      }
    }
    return sorted;
  }

  private void add(String option) {
    if (option.matches(OLDER_STANDARD)) {
      // It is only the least that the headers need. Sunda's own need C++17.
      return;
    }
    if (option.startsWith("-std=")) {
      arguments.removeIf(earlier -> earlier.startsWith("--std="));
      arguments.add("-" + option);
    } else if (option.matches("-[IL].+") && !isMissingFolder(option.substring(2))) {
      arguments.add(option);
    } else if (option.matches("-[Dl].+")) {
      arguments.add(option);
    } else if (option.matches(SOURCE)) {
      arguments.add("--source=" + option);
    } else if (option.matches(FOR_LINK + "|-L.+")) {
      addTo("LDFLAGS", option);
    } else {
      addTo("CXXFLAGS", option);
      if (option.matches(FOR_BOTH)) {
        addTo("LDFLAGS", option);
      }
    }
  }

  /** A compiler passes over one, where Sunda's own flag would refuse it. */
  private static boolean isMissingFolder(String path) {
    return new File(path).isAbsolute() && !new File(path).isDirectory();
  }

  private void addTo(String variable, String flag) {
    String quoted = "\"" + flag.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
    variables.merge(variable, quoted, (earlier, later) -> earlier + " " + later);
  }
}
