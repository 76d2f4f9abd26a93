import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Measures memory as the kernel sees it. */
final class Footprint {
  private Footprint() {}

  /** Returns a figure of this process, such as {@code VmRSS} or its peak {@code VmHWM}. */
  static long megabytes(String name) throws IOException {
    String status = Files.readString(Path.of("/proc/self/status"));
    int start = status.indexOf(name + ":") + name.length() + 1;
    return Long.parseLong(status.substring(start, status.indexOf("kB", start)).strip()) >> 10;
  }

  /** Prints whether a figure is under its limit, and the figure itself as an aside. */
  static void expectBelow(String what, long megabytes, long limit) {
    System.err.println(what + ": " + megabytes + " MB");
    System.out.println(
        what + (megabytes < limit ? " is under " + limit : " is " + megabytes) + " MB");
  }
}
