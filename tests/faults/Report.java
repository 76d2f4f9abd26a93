import demo.Counted;
import demo.Slab;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;

/** Leaks a few objects, and asks JMX about them. */
final class Report {
  private static final List<Pointer> LEAKED = new ArrayList<>();

  public static void main(String[] args) throws Exception {
    leakSlabs();
    leakBytes();
    new Counted().close();

    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    ObjectName name = new ObjectName("org.sunda:type=NativeMemory");
    while (!server.isRegistered(name)) Thread.sleep(20);
    try (PointerScope scope = new PointerScope()) {
      new Counted();
      System.out.println("count " + server.getAttribute(name, "TotalCount"));
      Expect.equal(Pointer.totalBytes(), server.getAttribute(name, "TotalBytes"), "TotalBytes");
      Expect.that((long) server.getAttribute(name, "PhysicalBytes") > 12 << 20, "PhysicalBytes");
      System.out.println(server.invoke(name, "reportLiveObjects", null, null));
    }
    new Counted();
  }

  private static void leakSlabs() {
    for (int i = 0; i < 3; i++) LEAKED.add(new Slab(i));
  }

  private static void leakBytes() {
    LEAKED.add(new BytePointer(2 << 20));
  }
}
