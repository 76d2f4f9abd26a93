import static demo.global.api.*;
import static support.Checks.*;

import demo.*;
import java.lang.management.ManagementFactory;
import javax.management.MBeanServer;
import javax.management.ObjectName;

public class Main {
  public static void main(String[] args) throws Exception {
    lambdas();
    byte[] block = new byte[64 << 10];
    try (Digest digest = new Digest();
        Drain drain = new Drain()) {
      showGrowth("a compiled method's arrays", () -> digest.addData(block, block.length));
      show("digested", digest.length());
      showGrowth("an inline wrapper's arrays", () -> drain.write(block, block.length));
    }
    Locker locker;
    try (LockerOptions options = new LockerOptions().shelves(3)) {
      locker = locker_open(options);
    }
    show("a handle outlives its options", locker_shelves(locker));
  }

  static void lambdas() throws Exception {
    long sum = 0;
    for (int i = 0; i < 30_000; i++) {
      int captured = i;
      sum += mapOne(2, value -> value * captured);
    }
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    ObjectName name = new ObjectName("org.sunda:type=NativeMemory");
    for (int i = 0; i < 3000 && !server.isRegistered(name); i++) {
      Thread.sleep(20);
    }
    show("lambdas", sum + ", collections " + server.getAttribute(name, "CollectionCount"));
  }

  /** Passes 256 MB in all. The system's figure also shows copies that Sunda does not count. */
  static void showGrowth(String what, Runnable call) throws Exception {
    long before = residentMegabytes();
    for (int i = 0; i < 4096; i++) {
      call.run();
    }
    collect();
    long growth = residentMegabytes() - before;
    show(what, growth < 128 ? "are not kept" : "take " + growth + " MB");
  }
}
