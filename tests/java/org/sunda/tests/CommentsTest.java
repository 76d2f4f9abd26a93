package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Whatever a C++ comment holds, a reader of the Javadoc sees the same characters. */
@Execution(ExecutionMode.CONCURRENT)
class CommentsTest {
  private static final List<String> PIECES =
      List.of(
          "*/",
          "/*",
          "*",
          "/",
          "\\u000a",
          "\\u",
          "\\uu002a",
          "\\",
          "@",
          " @deprecated",
          "{@link X",
          "}",
          "<b>",
          "</pre>",
          "<script>",
          "<!--",
          "&",
          "&amp;",
          "&#42;",
          "`",
          "`#0`",
          "$0",
          "\"",
          "é",
          "🌶");

  /** Each {@code #} is a number, and each {@code %} a random text. */
  private static final String DECLARATIONS =
      """
      /// %
      struct Class# {
        /// %
        /// @param argument %
        /// @param argument %
        /// @return %
        /// @return %
        int method(int argument);
        int field;  ///< %
        // Code:
        //
        //     %
        Class#() {}
      };
      inline int Class#::method(int argument) { return argument; }
      // %
      enum Enum# {
        /// %
        Enumerator#
      };
      /// %
      #define MACRO# 1
      /// %
      /// @code
      ///
      /// @endcode
      inline int variable#;
      /// %
      inline void function#(const char* = "*/ \\\\u000a @see <b>") {}
      """;

  @Test
  void randomCommentsAreShownAsWritten(@TempDir Path folder) throws Exception {
    SplittableRandom random = new SplittableRandom(1);
    List<String> texts = new ArrayList<>();
    StringBuilder header = new StringBuilder();
    for (int i = 0; i < 12; i++) {
      String numbered = DECLARATIONS.replaceAll("#(?!define)", Integer.toString(i));
      header.append(
          Pattern.compile("%")
              .matcher(numbered)
              .replaceAll(
                  _ -> {
                    StringBuilder text = new StringBuilder("From");
                    random.ints(6, 0, PIECES.size()).mapToObj(PIECES::get).forEach(text::append);
                    texts.add(text + "to");
                    return Matcher.quoteReplacement(texts.getLast());
                  }));
    }
    texts.add("\"*/ \\\\u000a @see <b>\"");
    Project project = new Project(folder);
    project.write("api.hpp", header.toString());
    project.build().run().succeeded();

    String shown = asShown(allPages(project.binding()));
    texts.forEach(text -> assertTrue(shown.contains(text), text));
  }

  private static String allPages(Binding binding) throws Exception {
    Path pages = binding.output().resolve("pages");
    Javadoc.write(binding, pages);
    StringBuilder html = new StringBuilder();
    for (Path page : filesUnder(pages.resolve("demo"))) {
      html.append(Files.readString(page));
    }
    return html.toString();
  }

  private static List<Path> filesUnder(Path folder) throws Exception {
    try (Stream<Path> tree = Files.walk(folder)) {
      return tree.filter(Files::isRegularFile).toList();
    }
  }

  private static String asShown(String html) {
    String text = html.replaceAll("<[^>]*>", "").replace("&lt;", "<").replace("&gt;", ">");
    return Pattern.compile("&#(\\d+);")
        .matcher(text)
        .replaceAll(
            entity ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(entity.group(1)))))
        .replace("&amp;", "&");
  }
}
