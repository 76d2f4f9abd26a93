import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs another JVM on this one's class path. */
final class JavaCommand {
  private JavaCommand() {}

  /** The words are the JVM's options, the main class and its arguments. */
  static ProcessBuilder of(String... words) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("--enable-native-access=ALL-UNNAMED");
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(words));
    return new ProcessBuilder(command);
  }

  /** Runs it to its end with this JVM's output, and fails if it does. */
  static void run(String... words) throws IOException, InterruptedException {
    int status = of(words).inheritIO().start().waitFor();
    if (status != 0) {
      throw new IllegalStateException(List.of(words) + " ended with status " + status);
    }
  }
}
