package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A child process of a test. */
final class Command {
  static final Path ROOT = Path.of(System.getProperty("sunda.root"));
  static final Path SUNDA = ROOT.resolve("build/stage/bin/sunda");

  /** Whether this is {@code ./dev test slow}, in which some tests take their full size. */
  static final boolean IS_SLOW_RUN = Boolean.getBoolean("slow");

  /** Only so that a hang fails the test instead of the whole run. */
  private static final int PATIENCE_MINUTES = Platform.TESTED.isEmulated() ? 30 : 10;

  record Result(int status, String out, String err) {
    Result succeeded() {
      assertEquals(0, status, out + err);
      return this;
    }
  }

  private Path directory;
  private final List<String> words = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();

  Command(Path directory, Object program) {
    this.directory = directory;
    words.add(program.toString());
  }

  static Command sunda(Path directory) {
    return new Command(directory, SUNDA);
  }

  static Command dev(Path directory) {
    return new Command(directory, ROOT.resolve("dev"));
  }

  static Command java(Path directory) {
    if (Platform.TESTED.isEmulated()) {
      return Platform.TESTED.java(directory);
    }
    return new Command(directory, TestedJvm.HOME.resolve("bin/java"))
        .with(TestedJvm.options().toArray());
  }

  static Command maven(Path directory) {
    return new Command(directory, "mvn")
        .setting("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
        .with("--batch-mode");
  }

  Command with(Object... arguments) {
    for (Object argument : arguments) {
      words.add(argument.toString());
    }
    return this;
  }

  /** Runs another program with the same arguments. */
  Command by(Path program) {
    words.set(0, program.toString());
    return this;
  }

  Command in(Path other) {
    directory = other;
    return this;
  }

  Command setting(String variable, Object value) {
    environment.put(variable, value.toString());
    return this;
  }

  /** An emulator must pass the library on to its program, and not load it itself. */
  Command preloading(Path library) {
    return Platform.TESTED.isEmulated()
        ? setting("QEMU_SET_ENV", "LD_PRELOAD=" + library)
        : setting("LD_PRELOAD", library);
  }

  Result run() throws IOException, InterruptedException {
    Path out = Files.createTempFile("sunda-test", ".out");
    Path err = Files.createTempFile("sunda-test", ".err");
    try {
      ProcessBuilder builder = new ProcessBuilder(words).directory(directory.toFile());
      builder.environment().putAll(environment);
      Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
      if (!process.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES)) {
        process.destroyForcibly();
        fail(words + " hangs:\n" + Files.readString(out) + Files.readString(err));
      }
      return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
    } finally {
      Files.delete(out);
      Files.delete(err);
    }
  }
}
