import demo.Hub;
import demo.Listener;
import demo.Session;
import java.lang.management.ManagementFactory;
import org.bytedeco.javacpp.Pointer;

/** Hands 100,000 subclasses and as many callbacks to C++, in every way, and closes nothing. */
final class Handovers {
  private static final int ROUNDS = 100_000;

  public static void main(String[] args) throws Exception {
    handOver(ROUNDS / 5);
    long early = settled();
    // A table may grow for more garbage than it has had yet, but a leak grows the heap each time.
    long leastHeapGrowth = Long.MAX_VALUE;
    long late = early;
    for (int i = 0; i < 2; i++) {
      long before = heap();
      handOver(2 * ROUNDS / 5);
      late = settled();
      leastHeapGrowth = Math.min(leastHeapGrowth, heap() - before);
    }
    System.out.println("growth " + (late - early));
    System.out.println("heapGrowthKB " + (leastHeapGrowth >> 10));
    System.out.println("peak " + demo.global.api.peakMegabytes());
  }

  private static void handOver(int rounds) {
    for (int i = 0; i < rounds; i++) {
      int secret = i;
      Hub hub = new Hub();
      if (i % 2 == 0) {
        hub.setFunction(value -> value + secret);
      } else {
        hub.setPlain(value -> value + secret);
      }
      if (i % 3 == 0) {
        hub.setShared(adding(secret));
      } else if (i % 3 == 1) {
        hub.setUnique(adding(secret));
      } else {
        new Session() {
          @Override
          public int hear(int value) {
            return value + secret;
          }
        }.join(hub);
      }
      Expect.equal(2 + 2 * secret, hub.fire(1), "the sum of both callbacks");
    }
  }

  private static Listener adding(int secret) {
    return new Listener() {
      @Override
      public int hear(int value) {
        return value + secret;
      }
    };
  }

  private static long settled() throws Exception {
    Expect.allFreed();
    support.Checks.collect();
    Expect.equal(0L, Pointer.totalCount(), "records left");
    Pointer.trimMemory();
    return demo.global.api.unfreedMegabytes();
  }

  private static long heap() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
