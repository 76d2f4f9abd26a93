package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How contracts are shown, and how a wrong one is found. */
class ContractsTest {
  @TempDir private static Path folder;
  private static Project project;
  private static Binding binding;
  private static String summary;

  @BeforeAll
  static void bind() throws Exception {
    project = new Project(folder);
    project.write(
        "api.hpp",
        """
        struct Sink { int level = 42; };
        struct Log {
          void setSink(Sink* sink);
          void setSpare(Sink* value) { spare = value; }
          Sink* spare = nullptr;
        };
        void remember(Sink* sink, const char* name, int* count);
        int levelOfRemembered();
        int firstOfRemembered();
        void countRemembered();
        Sink* defaultSink();
        """);
    project.write(
        "lib.cpp",
        """
        #include "api.hpp"
        static Sink* sink;
        static const char* name;
        static int* count;
        void Log::setSink(Sink* value) { spare = value; }
        void remember(Sink* s, const char* n, int* c) { sink = s, name = n, count = c; }
        int levelOfRemembered() { return sink->level; }
        int firstOfRemembered() { return static_cast<unsigned char>(name[0]); }
        void countRemembered() { ++*count; }
        Sink* defaultSink() { static Sink one; return &one; }
        """);
    binding = new Binding(folder.resolve("out"));
    summary = Binding.buildingCase(folder, binding.output()).run().succeeded().out();
  }

  private static void assertHas(String text, String part) {
    assertTrue(text.contains(part), text);
  }

  @Test
  void explainGivesEachFactWithItsEvidence() throws Exception {
    assertHas(
        binding.explain("setSpare"),
        "Contract: value is kept alive by this object, until the next call (proof)\n");
    assertHas(binding.explain("setSink"), "(guess; its rule is keeps = [\"sink\"])\n");
  }

  @Test
  void soDoTheJavadocAndTheReport() throws Exception {
    assertHas(
        Files.readString(binding.output().resolve("src/demo/Log.java")),
        "<li><code>value</code> is kept alive by this object, until the next call (proof).");
    assertHas(
        Files.readString(binding.output().resolve("report.json")),
        """
        {"subject":"result","fact":"is a view, which Java never frees","evidence":"guess",\
        "rule":"returns = \\"owned\\""}\
        """);
  }

  @Test
  void theSummaryCountsTheGuesses() throws Exception {
    String report = Files.readString(binding.output().resolve("report.json"));
    int guesses = report.split("\"evidence\":\"guess\"", -1).length - 1;
    assertHas(summary, "Guesses:    " + guesses + " about what C++ keeps");
  }

  @Test
  void aCloseThatFreesNothingSaysSoOnce() throws Exception {
    project.write(
        "Unclaimed.java",
        "void main() { for (int i = 0; i < 3; i++) demo.global.api.defaultSink().close(); }");
    String err = binding.program(folder.resolve("Unclaimed.java")).run().succeeded().err();
    assertEquals(2, err.split("close\\(\\) did nothing to a demo.Sink", -1).length, err);
    assertHas(err, "returns = \"owned\"");
  }

  @Test
  void theCheckingModeShowsWhatALibraryKept() throws Exception {
    project.write(
        "Kept.java",
        """
        import static demo.global.api.*;
        void main() {
          try (var sink = new demo.Sink(); var count = new org.bytedeco.javacpp.IntPointer(1)) {
            remember(sink, (org.bytedeco.javacpp.BytePointer) null, count);
          }
          IO.println(Integer.toHexString(levelOfRemembered()));
          countRemembered();
          remember(null, "text", (int[]) null);
          IO.println(Integer.toHexString(firstOfRemembered()));
        }
        """);
    Command.Result result =
        binding.program(folder.resolve("Kept.java"), "-Dorg.sunda.check=true").run().succeeded();
    assertEquals("dddddddd\ndd\n", result.out());
    assertHas(result.err(), "C++ wrote to byte 0 of");
  }
}
