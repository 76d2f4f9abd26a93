package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** All bindings share libsunda_rt, so one knows what another is doing on the same thread. */
@Execution(ExecutionMode.CONCURRENT)
class SharedRuntimeTest {
  private static final String ASKER =
      """
      inline int (*question)();
      inline int ask() { return question(); }
      inline long long prepare(int (*given)()) { return question = given, (long long)&ask; }
      """;

  private static final String RUNNER =
      "inline int run(long long function) { return ((int (*)())function)(); }";

  private static final String PROGRAM =
      Javac.mainClass(
          """
          long ask = asker.global.asker.prepare(() -> 5);
          try {
            runner.global.runner.run(ask);
          } catch (IllegalStateException e) {
            String refusal = "A critical function called back into Java";
            System.out.println(e.getMessage().startsWith(refusal));
          }
          System.out.println(asker.global.asker.ask());
          """);

  @TempDir private Path folder;

  private List<Path> bind(String name, String header, String rules) throws Exception {
    Path sources = Files.createDirectory(folder.resolve(name));
    Files.writeString(sources.resolve("api.hpp"), header);
    Files.writeString(
        sources.resolve("sunda.toml"), "package = '" + name + "'\nheaders = 'api.hpp'\n" + rules);
    return Binding.of(sources, sources.resolve("out")).jars();
  }

  @Test
  void aCriticalCallRefusesAnotherBindingsCallback() throws Exception {
    List<Path> classPath = new ArrayList<>(bind("asker", ASKER, ""));
    classPath.addAll(bind("runner", RUNNER, "[[rule]]\nmatch = 'run'\ncritical = true\n"));
    Path main = Files.writeString(folder.resolve("Main.java"), PROGRAM);
    Command program = Command.java(folder).with("-cp", Javac.classPath(classPath), main);
    assertEquals("true\n5\n", program.run().succeeded().out());
  }
}
