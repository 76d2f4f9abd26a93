import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Runs a script of this folder, in the Python that ./dev test slow provides. */
record Python(String testsFolder, String script) {
  /** What the script prints becomes part of the test's output. */
  void run(String... arguments) throws IOException, InterruptedException {
    Path python =
        Path.of(Objects.requireNonNull(System.getenv("SUNDA_PYTHON"), "Run ./dev test slow"));
    List<String> command = new ArrayList<>(List.of(python.toString(), "-B"));
    command.add(Path.of(testsFolder, "additions", "slow", script).toString());
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
    builder.environment().put("PYTHONPATH", Path.of(testsFolder, "..", "examples").toString());
    // Tests run side by side, and OpenMP's threads spin while they wait for a core.
    builder.environment().put("OMP_NUM_THREADS", "1");
    builder.environment().put("CXX", python.resolveSibling("g++").toString());
    builder.environment().put("TMPDIR", Path.of("").toAbsolutePath().toString());
    int status = builder.start().waitFor();
    if (status != 0) {
      throw new IllegalStateException(script + " exited with " + status);
    }
  }
}
