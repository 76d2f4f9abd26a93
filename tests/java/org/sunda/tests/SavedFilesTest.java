package org.sunda.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Files as editors really save them give the same bytes as clean ones, or else a clear message. */
@Execution(ExecutionMode.CONCURRENT)
class SavedFilesTest {
  private static final String HEADER =
      """
      #pragma once
      #define SUM (1 + \\
        2)
      // A title, which the blank line parts from the class.

      struct Nib {};
      /**
       * A café's pen, © 2020.
       *
       *     pen.ink(3);
       */
      struct Pen {
        /// What is left, in µl.
        /// @param used déjà vu
        int ink(int used = 2 +
                3) const { return 7 - used; }
        int size = 1;  ///< Größe
      };
      enum class Colour { Red,  // Rougeâtre
        Blue };\
      """;

  private static final String SETTINGS =
      """
      # Réglages
      package = "demo"
      headers = [
        "api.hpp",  # En-tête
      ]

      [[rule]]
      match = "Pen::ink"
      rename = "encre"\
      """;

  private Project project;

  @BeforeEach
  void writeCleanFiles(@TempDir Path folder) throws Exception {
    project = new Project(folder);
    project.write("api.hpp", HEADER + "\n");
    project.write("sunda.toml", SETTINGS + "\n");
  }

  @Test
  void encodingsLineEndsAndPathsChangeNothing() throws Exception {
    project.build().run().succeeded();
    Map<Path, Integer> clean = project.products();
    String pen = Files.readString(project.folder().resolve("out/src/demo/Pen.java"));
    assertTrue(pen.contains(" * A café's pen, © 2020.\n") && pen.contains("int encre("), pen);

    assertBuilds(clean, text -> ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(UTF_8));
    assertBuilds(clean, text -> text.replace("\n", "\r\n").getBytes(ISO_8859_1));

    // TOML does not allow these line ends.
    project.write("api.hpp", HEADER.replace('\n', '\r'));
    project.build().run().succeeded();
    assertEquals(clean, project.products());

    // The shell makes the names, since this JVM's own locale may be unable to.
    project.write("sunda.toml", "include-dirs = 'mes en-têtes'\n" + SETTINGS);
    String script =
        """
        top=$(printf 'Caf\\303\\251 (copy 2)') && below="$top/$(printf 'mes en-t\\303\\252tes')" &&
        rm -r out && mkdir -p "$below" && mv api.hpp "$below" && mv sunda.toml "$top" &&
        "$0" build "$top/sunda.toml" && mv "$top/build/sunda" out
        status=$?; rm -r "$top"; exit $status
        """;
    new Command(project.folder(), "sh").with("-c", script, Command.SUNDA).run().succeeded();
    assertEquals(clean, project.products());
  }

  @Test
  void whatCannotBeReadIsNamed() throws Exception {
    Files.writeString(
        project.folder().resolve("Pen.java"), "class Pen { String s = \"é\"; }", ISO_8859_1);
    project.write("sunda.toml", SETTINGS + "\n[[rule]]\nmatch = 'Pen'\njava-members = 'Pen.java'");
    assertRefused("Pen.java: this class is not UTF-8");

    Files.writeString(project.folder().resolve("api.hpp"), HEADER, UTF_16);
    assertRefused("UTF-16");

    Files.writeString(project.folder().resolve("sunda.toml"), SETTINGS, UTF_16);
    assertRefused("save the file as UTF-8");
  }

  @Test
  void aMissingFolderIsAWarningEvenIfTheBuildFails() throws Exception {
    project.write(
        "sunda.toml", "include-dirs = ['.', 'incldue']\nlibrary-dirs = 'bil'\n" + SETTINGS);
    String warnings =
        """
        warning: incldue: there is no such folder. Correct it, or remove it from include-dirs (-I).
        warning: bil: there is no such folder. Correct it, or remove it from library-dirs (-L).
        """;
    String printed = project.build().run().succeeded().err();
    assertTrue(printed.startsWith(warnings), printed);
    project.write("api.hpp", "#include <elsewhere.hpp>\n");
    assertRefused(warnings);
  }

  private void assertBuilds(Map<Path, Integer> expected, Function<String, byte[]> save)
      throws Exception {
    Files.write(project.folder().resolve("api.hpp"), save.apply(HEADER));
    Files.write(project.folder().resolve("sunda.toml"), save.apply(SETTINGS));
    project.build().run().succeeded();
    assertEquals(expected, project.products());
  }

  private void assertRefused(String phrase) throws Exception {
    Command.Result result = project.build().run();
    assertEquals(1, result.status());
    assertTrue(result.err().contains(phrase), result.err());
  }
}
