import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Measures memory as the kernel sees it, in a JVM that has its own options. */
final class Footprint {
  private Footprint() {}

  /** Returns a figure of this process, such as {@code VmRSS} or its peak {@code VmHWM}. */
  static long megabytes(String name) throws IOException {
    String status = Files.readString(Path.of("/proc/self/status"));
    int start = status.indexOf(name + ":") + name.length() + 1;
    return Long.parseLong(status.substring(start, status.indexOf("kB", start)).strip()) >> 10;
  }

  /** Runs Java with this class path, and fails if that does. */
  static void java(String... words) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("--enable-native-access=ALL-UNNAMED");
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(words));
    int status = new ProcessBuilder(command).inheritIO().start().waitFor();
    if (status != 0) {
      throw new IllegalStateException(List.of(words) + " ended with status " + status);
    }
  }

  /** Prints whether a figure is under its limit, and the figure itself as an aside. */
  static void expectBelow(String what, long megabytes, long limit) {
    System.err.println(what + ": " + megabytes + " MB");
    System.out.println(
        what + (megabytes < limit ? " is under " + limit : " is " + megabytes) + " MB");
  }
}
