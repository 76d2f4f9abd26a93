package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs a page's examples as one program. Its C++ blocks make {@code api.hpp}, its TOML blocks
 * {@code sunda.toml}, and its Java blocks the body of {@code main}; a block whose first line is a
 * comment with a file's name is that file. The comment after each {@code println} is its output.
 */
@Execution(ExecutionMode.CONCURRENT)
class ManualTest {
  private static final Pattern BLOCK =
      Pattern.compile("(?ms)^```(cpp|toml|java)\n(?:// (\\w+\\.\\w+)\n)?(.*?)^```");
  private static final Pattern PRINTED = Pattern.compile("println\\(.*; +// (.*)");

  @ParameterizedTest
  @ValueSource(
      strings = {"README.md", "docs/mapping.md", "docs/safety.md", "docs/configuration.md"})
  void examplesPrintWhatTheySay(String page, @TempDir Path folder) throws Exception {
    String text = Files.readString(Command.ROOT.resolve(page));
    StringBuilder statements = new StringBuilder();
    for (MatchResult block : BLOCK.matcher(text).results().toList()) {
      if (block.group(2) == null && block.group(1).equals("java")) {
        statements.append("{\n").append(block.group(3)).append("}\n");
        continue;
      }
      String usual = block.group(1).equals("cpp") ? "api.hpp" : "sunda.toml";
      Path file = folder.resolve(block.group(2) == null ? usual : block.group(2));
      Files.writeString(file, block.group(3), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }
    Path main = folder.resolve("Main.java");
    if (!Files.exists(main)) {
      String imports =
          "import demo.*; import org.bytedeco.javacpp.*; import static demo.global.api.*;\n";
      Files.writeString(main, imports + "void main() throws Exception {\n" + statements + "}\n");
    }

    Matcher printed = PRINTED.matcher(Files.readString(main));
    String expected =
        printed.results().map(line -> line.group(1) + "\n").collect(Collectors.joining());
    assertFalse(expected.isEmpty(), page + " has no example");
    Command.Result built = Binding.building(folder, folder.resolve("out")).run().succeeded();
    assertFalse(built.err().contains("warning"), built.err());
    assertEquals(
        expected, new Binding(folder.resolve("out")).program(main).run().succeeded().out(), page);
  }
}
