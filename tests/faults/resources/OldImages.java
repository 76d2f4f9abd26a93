import com.sun.management.HotSpotDiagnosticMXBean;
import demo.Image;
import demo.Token;
import demo.global.api;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;

/** Memory that is really held grows beside a large heap, in which an old object was dropped. */
final class OldImages {
  public static void main(String[] args) throws Exception {
    long[] large = new long[16 << 20];
    List<Object> held = new ArrayList<>(List.of(new Token()));
    System.gc();
    held.clear();
    long before = fullCollections();
    while (held.size() < 100) held.add(new Image());
    for (int i = 0; i < 1200 && (api.liveTokens() > 0 || !interval().equals("0")); i++) {
      Thread.sleep(50);
    }
    System.out.println(api.liveTokens() == 0 ? "found" : "not found");
    System.out.println("full collections " + (fullCollections() - before));
    System.out.println("interval " + interval());
    Reference.reachabilityFence(large);
    Reference.reachabilityFence(held);
  }

  private static String interval() {
    return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
        .getVMOption("G1PeriodicGCInterval")
        .getValue();
  }

  private static long fullCollections() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .filter(collector -> collector.getName().equals("G1 Old Generation"))
        .findFirst()
        .orElseThrow()
        .getCollectionCount();
  }
}
