package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Calls start on JNI and move to method handles. A callback's stack shows which one it is in. */
@Execution(ExecutionMode.CONCURRENT)
class FirstCallsTest {
  private static final String HEADER =
      """
      #include <stdexcept>
      inline int ask(int (*question)()) { return question(); }
      inline int mayThrow(int n) { return n < 0 ? throw std::range_error("negative") : n; }
      """;

  private static final String PROGRAM =
      """
      import static demo.global.demo.*;

      boolean isOnJni() {
        return ask(() -> Arrays.toString(new Error().getStackTrace()).contains("jni.Natives") ? 1 : 0) == 1;
      }

      void main() {
        IO.println(isOnJni());
        for (int i = 0; i < 50_000_000 && (i % 1000 != 0 || isOnJni()); i++) {
          if (mayThrow(i) != i) {
            throw new AssertionError(i);
          }
        }
        IO.println(isOnJni());
      }
      """;

  private static String run(Project project) throws Exception {
    project.write("api.hpp", HEADER);
    project.build().run().succeeded();
    return project.binding().program(project.write("Main.java", PROGRAM)).run().succeeded().out();
  }

  @Test
  void aHandleTakesOverFromJni(@TempDir Path folder) throws Exception {
    Project project = new Project(folder);
    project.write("sunda.toml", "package = 'demo'\nheaders = 'api.hpp'\n");
    assertEquals("true\nfalse\n", run(project));
  }

  @Test
  void aLibrarysOwnJniHookIsNeverRun(@TempDir Path folder) throws Exception {
    Project project = new Project(folder);
    Path hook = project.write("hook.c", "int JNI_OnLoad(void) { __builtin_trap(); }");
    new Command(folder, "clang")
        .with("--no-default-config", "-shared", "-fPIC", "-nostdlib", "-fuse-ld=lld")
        .with(hook, "-o", "libhook.so")
        .run()
        .succeeded();
    project.write(
        "sunda.toml",
        "package = 'demo'\nheaders = 'api.hpp'\nlibrary-dirs = '.'\nlibraries = 'hook'\n");
    assertEquals("true\nfalse\n", run(project));
  }
}
