package org.sunda.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** A child JVM that runs one of the test classes. */
record Jvm(Process process, Path output) {
  private static final Path ROOT = Path.of(System.getProperty("sunda.root"));
  private static final int HUNG_AFTER_MINUTES = 5;

  static final Path RUNTIME = ROOT.resolve("build/stage/share/sunda/sunda-runtime.jar");
  static final Path PEER = ROOT.resolve("build/maven/peer/javacpp.jar");
  static final Path PEER_NATIVES = ROOT.resolve("build/maven/peer/javacpp-linux-x86_64.jar");

  static Jvm start(List<Path> jars, List<String> options, Class<?> main, String... args)
      throws IOException {
    return startUnder(List.of(), jars, options, main, args);
  }

  /** {@code launcher} is a command that runs the one after it, with fewer means. */
  static Jvm startUnder(
      List<String> launcher, List<Path> jars, List<String> options, Class<?> main, String... args)
      throws IOException {
    List<Path> classPath = new ArrayList<>(jars);
    classPath.add(ROOT.resolve("build/maven/test-classes"));
    List<String> command = new ArrayList<>(launcher);
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-XX:TieredStopAtLevel=1"));
    if (System.getProperty("org.sunda.backend").equals("jni")) {
      command.addAll(List.of("-Dorg.sunda.backend=jni", "--sun-misc-unsafe-memory-access=allow"));
    }
    command.addAll(options);
    command.add("-cp");
    command.add(
        classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
    command.add(main.getName());
    command.addAll(List.of(args));
    Path output = Files.createTempFile("sunda-jvm", ".txt");
    return new Jvm(
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start(),
        output);
  }

  /** Waits for a clean exit, and returns the output. */
  List<String> lines() throws IOException, InterruptedException {
    try {
      assertTrue(process.waitFor(HUNG_AFTER_MINUTES, TimeUnit.MINUTES), "the child JVM hung");
      List<String> lines = Files.readAllLines(output);
      List<String> last = lines.subList(Math.max(0, lines.size() - 30), lines.size());
      assertEquals(0, process.exitValue(), String.join("\n", last));
      return lines;
    } finally {
      process.destroyForcibly();
      Files.delete(output);
    }
  }
}
