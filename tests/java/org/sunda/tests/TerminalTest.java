package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code sunda build} shows on a terminal, which util-linux's {@code script} provides. */
final class TerminalTest {
  private static final int COLUMNS = 20;
  private static final String ERASE_LINE = "\r\033\\[K";
  private static final String WARNING = "warning: sunda.toml:3: 'Pencil' matches nothing.*";

  @TempDir private static Path folder;

  /** With an empty cache, the first build lasts long enough to show its progress. */
  private static List<String> rewrites;

  @BeforeAll
  static void buildOnce() throws Exception {
    Project project = new Project(folder);
    project.write("api.hpp", "struct Pen { int ink; int refill(); };\n");
    project.write(
        "sunda.toml",
        "package = 'demo'\nheaders = 'api.hpp'\nrule = [{match = 'Pencil', skip = true}]\n");
    rewrites = List.of(onTerminal("sunda build").split(ERASE_LINE));
  }

  @Test
  void progressStaysOnOneRow() {
    List<String> progress = rewrites.subList(1, rewrites.size() - 1);
    assertFalse(progress.isEmpty(), rewrites::toString);
    for (String line : progress) {
      assertTrue(line.matches("\\[\\d+:\\d\\d] .+") && line.length() < COLUMNS, line);
    }
  }

  @Test
  void aWarningInColourAndThreeLinesAreLeft() {
    assertLinesMatch(
        List.of(
            "\033\\[1;35mwarning:\033\\[0m sunda.toml:3.*",
            "Built in [\\d.]+ s: \\d+ declarations bound, 1 left out.",
            "Class path: build/sunda/lib/*",
            "Reasons:    build/sunda/report.html, or sunda explain NAME"),
        rewrites.getLast().lines().toList());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"NO_COLOR=1 sunda build", "TERM=dumb sunda build", "sunda build 2>&1 | cat"})
  void noColourWhereItIsNotWanted(String command) throws Exception {
    // A slow machine shows progress even here, on lines that start with the time.
    String shown = onTerminal(command).replaceAll(ERASE_LINE, "\n");
    assertLinesMatch(
        List.of(WARNING, "Up to date: .*", "Class path: .*", "Reasons: .*"),
        shown.lines().filter(line -> !line.matches("|\\[\\d+:.*")).toList());
  }

  @Test
  void aPipeGetsOnlyTheSummaryWhileTheTerminalGetsTheRest() throws Exception {
    assertTrue(onTerminal("sunda build | cat >piped").contains("\033[1;35mwarning"));
    assertLinesMatch(
        List.of("Up to date: .*", "Class path: .*", "Reasons: .*"),
        Files.readAllLines(folder.resolve("piped")));
  }

  private static String onTerminal(String command) throws Exception {
    return new Command(folder, "script")
        .with("--quiet", "--return", "--command", "stty cols " + COLUMNS + " && " + command)
        .with("/dev/null")
        .setting("PATH", Command.SUNDA.getParent() + File.pathSeparator + System.getenv("PATH"))
        .setting("SHELL", "/bin/sh")
        .setting("TERM", "xterm")
        .setting("NO_COLOR", "")
        .setting("SUNDA_CACHE", folder.resolve("cache"))
        .run()
        .succeeded()
        .out();
  }
}
