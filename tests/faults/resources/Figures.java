import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** What the programs here print. */
final class Figures {
  private Figures() {}

  /** Reads the kernel's own figure, such as the peak {@code VmHWM}. */
  static long megabytes(String name) throws IOException {
    for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
      if (line.startsWith(name + ":")) return Long.parseLong(line.replaceAll("\\D", "")) >> 10;
    }
    throw new AssertionError("no " + name);
  }

  static void printPeak() throws IOException {
    System.out.println("peak " + megabytes("VmHWM"));
  }

  /** Prints how many collections Sunda has asked for. */
  static void printCollections() throws Exception {
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    ObjectName name = new ObjectName("org.sunda:type=NativeMemory");
    while (!server.isRegistered(name)) Thread.sleep(20);
    System.out.println("collections " + server.getAttribute(name, "CollectionCount"));
  }

  static void collectUntil(java.util.function.BooleanSupplier isDone) throws InterruptedException {
    for (int i = 0; !isDone.getAsBoolean(); i++) {
      if (i == 600) throw new AssertionError("collecting never led to the expected state");
      System.gc();
      Thread.sleep(50);
    }
  }
}
