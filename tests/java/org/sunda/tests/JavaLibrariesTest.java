package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hand-written Java uses the jars of {@code java-libraries}, and lib/ stays the class path. */
class JavaLibrariesTest {
  private static final String SETTINGS = "package = 'demo'\nheaders = 'api.hpp'\n";

  @TempDir private Path folder;

  @Test
  void aJarIsCompiledAgainstAndCopied() throws Exception {
    Project project = new Project(folder);
    project.write("api.hpp", "struct Pen {};");
    project.write(
        "Extra.java",
        "package demo; public class Extra { public static String ink() {"
            + " return ink.Ink.MAKER + ink.Ink.shade(); } }");
    project.write("Main.java", Javac.mainClass("System.out.print(demo.Extra.ink());"));
    project.write(
        "sunda.toml", SETTINGS + "java-sources = 'Extra.java'\njava-libraries = 'ink.jar'");
    Binding binding = new Binding(folder.resolve("out"));
    // javac copies a constant, so a new jar must make it run again.
    for (String version : List.of("1", "2")) {
      writeJar(project, version);
      project.build().run().succeeded();
      String printed = binding.program(folder.resolve("Main.java")).run().succeeded().out();
      assertEquals("maker" + version + " blue" + version, printed);
    }

    Files.copy(folder.resolve("ink.jar"), folder.resolve("demo.jar"));
    assertRefused(project, "demo.jar", "would replace another jar in lib/");
    assertRefused(project, "Extra.java", "takes jars");
    assertRefused(project, "absent.jar", "absent.jar");

    project.write("sunda.toml", SETTINGS);
    project.build().run().succeeded();
    assertFalse(Files.exists(folder.resolve("out/lib/ink.jar")));
  }

  private void writeJar(Project project, String version) throws Exception {
    project.write(
        "Ink.java",
        """
        package ink;
        public class Ink {
          public static final String MAKER = "maker%1$s";
          public static String shade() { return " blue%1$s"; }
        }
        """
            .formatted(version));
    Path classes = Files.createDirectory(folder.resolve(version));
    new Command(folder, "javac").with("--release", 17, "-d", classes, "Ink.java").run().succeeded();
    new Command(classes, "jar").with("--create", "--file", "../ink.jar", ".").run().succeeded();
  }

  private static void assertRefused(Project project, String jar, String cause) throws Exception {
    project.write("sunda.toml", SETTINGS + "java-libraries = '" + jar + "'");
    Command.Result result = project.build().run();
    assertEquals(1, result.status(), result.err());
    assertTrue(result.err().contains(cause), result.err());
  }
}
