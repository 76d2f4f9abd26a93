package app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import store.global.store;

public final class Stores {
  private Stores() {}

  static String run() throws IOException {
    Path folder = Files.createTempDirectory(Path.of(""), "database");
    return store.roundTrip(folder.toString(), "nutmeg");
  }

  /** Leaves a list of the files that this process has loaded. */
  public static void main(String[] args) throws IOException {
    System.out.println(run());
    Files.write(Path.of("maps"), Files.readAllBytes(Path.of("/proc/self/maps")));
  }
}
