package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What the generated Java looks like to those who read it. */
@Execution(ExecutionMode.CONCURRENT)
class GeneratedCodeTest {
  @Test
  void commentsStayTextInJavadoc(@TempDir Path output) throws Exception {
    Binding binding = Binding.of(CasesTest.CASES.resolve("awkward-names"), output);
    Path pages = output.resolve("pages");
    Javadoc.write(binding, pages);
    String page = Files.readString(pages.resolve("demo/String.html"));
    assertTrue(
        page.contains(
            "Ends early *&#47; with &#92;u000a, &lt;b&gt;markup&lt;/b&gt;, {&#64;link Nothing}"),
        page);
  }

  @Test
  void aLargeGlobalClassIsSplit(@TempDir Path folder) throws Exception {
    Files.writeString(
        folder.resolve("api.hpp"),
        IntStream.range(0, 4100)
            .mapToObj(i -> "constexpr int k" + i + " = " + i + ";\n")
            .collect(Collectors.joining()));
    Path main = folder.resolve("Main.java");
    Files.writeString(
        main, "import static demo.global.api.*; void main() { IO.print(k1() + k4099() + k4098); }");
    Binding binding = Binding.of(folder, folder.resolve("out"));
    assertTrue(Files.exists(binding.output().resolve("src/demo/internal/Globals$2.java")));
    assertEquals("8198", binding.program(main).run().succeeded().out());
  }

  @Test
  void handWrittenMembersOfASplitClassCallItsHiddenFunctions(@TempDir Path folder)
      throws Exception {
    // A struct with the global class's name splits it too.
    Files.writeString(folder.resolve("api.hpp"), "struct api {}; inline int half() { return 21; }");
    Files.writeString(
        folder.resolve("Members.java"),
        "class Members { public static int whole() { return 2 * half(); } }");
    Files.writeString(
        folder.resolve("sunda.toml"),
        """
        package = "demo"
        global = "demo.global.api"
        headers = ["api.hpp"]
        global-members = "Members.java"
        rule = [{ match = "half", hidden = true }]
        """);
    Path main = folder.resolve("Main.java");
    Files.writeString(main, "void main() { IO.print(demo.global.api.whole()); }");
    Binding binding = Binding.of(folder, folder.resolve("out"));
    assertEquals("42", binding.program(main).run().succeeded().out());
  }

  @Test
  void ofManyFunctionsOnlyTheCodeNearACallIsLoaded(@TempDir Path folder) throws Exception {
    // Each has three overloads in Java: for a pointer, a buffer and an array.
    Files.writeString(
        folder.resolve("api.hpp"),
        IntStream.range(0, 1400)
            .mapToObj(i -> "inline void add%d(int* sum) { *sum += %<d; }\n".formatted(i))
            .collect(Collectors.joining()));
    Path main = folder.resolve("Main.java");
    Files.writeString(
        main,
        """
        import static demo.global.api.*;

        void main() {
          int[] sum = {0};
          add1(java.nio.IntBuffer.wrap(sum));
          add1399(java.nio.IntBuffer.wrap(sum));
          IO.print(sum[0]);
        }
        """);
    Path log = folder.resolve("classes.log");
    Command program =
        Binding.of(folder, folder.resolve("out"))
            .program(main)
            .setting("JDK_JAVA_OPTIONS", "-Xlog:class+load:file=" + log);
    assertEquals("1400", program.run().succeeded().out());
    assertEquals(2, Files.readAllLines(log).stream().filter(l -> l.contains("Bodies")).count());
  }
}
