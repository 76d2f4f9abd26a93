package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** A preset with a folder in tests/javacpp shares memory with JavaCPP's jars, in one JVM. */
@Execution(ExecutionMode.CONCURRENT)
class PresetBesideJavaCppTest {
  @TestFactory
  Stream<DynamicTest> shareMemory(@TempDir Path scratch) {
    return Preset.chosen().stream()
        .filter(preset -> Files.isDirectory(JavaCppJars.PROGRAMS.resolve(preset.name())))
        .flatMap(preset -> preset.check("beside", () -> runInBothOrders(preset, scratch)));
  }

  private static void runInBothOrders(Preset preset, Path scratch) throws Exception {
    JavaCppJars programs = new JavaCppJars(Files.createDirectory(scratch.resolve(preset.name())));
    List<Path> jars = JavaCppJars.join(preset.binding().jars(), JavaCppJars.PRESETS);
    String program = preset.name() + "/SharedMemory";
    programs.compile(jars, program);
    for (String order : List.of("sunda-first", "javacpp-first")) {
      String out = programs.run(jars, "SharedMemory").with(order).run().succeeded().out();
      assertEquals(JavaCppJars.expected(program), out, order);
    }
  }
}
