import demo.Counted;
import demo.Slab;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/** Holds as many 4 MB objects as its argument says, and drops small ones meanwhile. */
final class Hoard {
  public static void main(String[] args) throws Exception {
    List<Slab> held = new ArrayList<>();
    try {
      while (held.size() < Integer.parseInt(args[0])) {
        held.add(new Slab(held.size()));
        new Counted();
      }
      for (int i = 0; i < 1000; i++) {
        new Counted();
        Thread.sleep(1);
      }
    } catch (OutOfMemoryError e) {
      System.out.println(e.getMessage());
      System.out.println("held " + held.size());
      held.forEach(Slab::close);
      Expect.equal(5, new Slab(5).value(), "an object made after the error");
      return;
    }
    System.out.println("collections " + fullCollections());
    for (int i = 0; i < held.size(); i++) Expect.equal(i, held.get(i).value(), "a held value");
  }

  private static long fullCollections() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .filter(collector -> collector.getName().equals("G1 Old Generation"))
        .mapToLong(GarbageCollectorMXBean::getCollectionCount)
        .findFirst()
        .orElseThrow();
  }
}
