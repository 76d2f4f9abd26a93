package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Declarations that would pass the limits of a class file, or of javac's patience. */
@Execution(ExecutionMode.CONCURRENT)
class LargeDeclarationsTest {
  @Test
  void aClassKeepsItsFirstMembers(@TempDir Path folder) throws Exception {
    Project project = new Project(folder);
    project.write("api.hpp", "struct Wide { enum {" + repeated(40_000, "k%d,") + "}; };");
    project.build().run().succeeded();
    assertEquals("9000", project.evaluate("demo.Wide.k9000"));
    String reason = project.binding().explain("Wide::k39999").replaceAll("\\s+", " ");
    assertTrue(reason.contains("limit of 10000 Java methods and constants"), reason);
  }

  @Test
  void anyOfManyVirtualsCanBeOverridden(@TempDir Path folder) throws Exception {
    String parameters = "int" + ", int".repeat(19);
    String arguments = "(0" + ", 0".repeat(19) + ")";
    Project project = new Project(folder);
    project.write(
        "api.hpp",
        "struct Visitor {"
            + repeated(250, "virtual int visit%d(" + parameters + ") { return %<d; }")
            + "int some() { return visit99@ + visit100@ + visit101@ + visit249@; } };"
                .replace("@", arguments));
    project.build().run().succeeded();
    String declared = "(int a" + repeated(19, ", int a%d") + ")";
    String visitor =
        """
        new demo.Visitor() {
          public int visit99@ { return 1000; }
          public int visit100@ { return 20000; }
          public int visit249@ { return 300000; }
        }\
        """;
    assertEquals("321101", project.evaluate(visitor.replace("@", declared) + ".some()"));
  }

  @Test
  void theDeepestTypesWork(@TempDir Path folder) throws Exception {
    Project project = new Project(folder);
    project.write(
        "api.hpp",
        "struct Deep { char cells%s; bool has(int%s p) { return p; } };"
            .formatted("[1]".repeat(64), "*".repeat(6)));
    project.build().run().succeeded();
    String cell = "cells(0" + ", 0".repeat(63);
    assertEquals(
        "7 false",
        project.evaluate(
            "new demo.Deep().%s, (byte) 7).%<s) + \" \" + new demo.Deep().has((org.bytedeco.javacpp.IntPointer) null)"
                .formatted(cell)));
  }

  private static String repeated(int count, String pattern) {
    return IntStream.range(0, count).mapToObj(pattern::formatted).collect(Collectors.joining());
  }
}
