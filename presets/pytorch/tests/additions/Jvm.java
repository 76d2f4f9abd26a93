import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Another JVM on this one's class path. Closing it kills it. */
record Jvm(Process process) implements AutoCloseable {
  static Jvm start(Map<String, String> variables, Class<?> main, String... arguments)
      throws IOException {
    ProcessBuilder builder = JavaCommand.of("-XX:TieredStopAtLevel=1", main.getName());
    builder.command().addAll(List.of(arguments));
    builder.redirectError(ProcessBuilder.Redirect.INHERIT);
    // The caller's own settings for a distributed job must not send a test elsewhere.
    builder.environment().keySet().removeIf(name -> name.matches("(GLOO|MASTER|TORCHELASTIC)_.*"));
    builder.environment().put("OMP_NUM_THREADS", "1");
    builder.environment().putAll(variables);
    return new Jvm(builder.start());
  }

  /** Returns the next line that is not one of Gloo's reports, or null at the end. */
  String line() throws IOException {
    BufferedReader output = process.inputReader();
    String line = output.readLine();
    while (line != null && line.startsWith("[Gloo]")) {
      line = output.readLine();
    }
    return line;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
