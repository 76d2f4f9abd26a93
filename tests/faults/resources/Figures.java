import java.lang.management.ManagementFactory;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** What the programs here print. */
final class Figures {
  private Figures() {}

  static void printPeak() {
    System.out.println("peak " + demo.global.api.peakMegabytes());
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
