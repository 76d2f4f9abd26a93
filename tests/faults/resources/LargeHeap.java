import com.sun.management.GarbageCollectionNotificationInfo;
import demo.Image;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;

/**
 * Drops objects of 4 MB beside a heap of small live ones, and counts the collections by cause.
 * Arguments: the megabytes of heap, those to drop, and {@code images} or {@code blocks}. The times
 * are for a reader, and no test looks at them.
 */
final class LargeHeap {
  private record Node(Node next, long a, long b) {}

  private static final int NODE_BYTES = 32;
  private static final List<GarbageCollectionNotificationInfo> SEEN = new CopyOnWriteArrayList<>();

  public static void main(String[] args) throws Exception {
    Node[] lists = new Node[Integer.parseInt(args[0]) * 64];
    for (int i = 0; i < lists.length; i++) {
      for (int j = 0; j < (1 << 14) / NODE_BYTES; j++) lists[i] = new Node(lists[i], i, j);
    }
    // From here on, nothing that is alive is young.
    System.gc();
    long start = ManagementFactory.getRuntimeMXBean().getUptime();
    listen();

    long most = 0;
    long longestWait = 0;
    for (int i = 0; i < Integer.parseInt(args[1]) / 4; i++) {
      long then = System.nanoTime();
      if (args[2].equals("blocks")) new BytePointer(4 << 20).zero();
      else new Image();
      longestWait = Math.max(longestWait, System.nanoTime() - then);
      most = Math.max(most, 4 * Pointer.totalCount());
    }
    System.out.println("unfreed " + most);
    System.out.println("longestWaitMillis " + longestWait / 1_000_000);
    report(start);
    Reference.reachabilityFence(lists);
  }

  private static void listen() {
    for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
      ((NotificationEmitter) bean)
          .addNotificationListener(
              (notice, ignored) ->
                  SEEN.add(
                      GarbageCollectionNotificationInfo.from((CompositeData) notice.getUserData())),
              null,
              null);
    }
  }

  private static void report(long start) {
    long full = 0;
    long young = 0;
    long longest = 0;
    for (GarbageCollectionNotificationInfo each : SEEN) {
      full += each.getGcAction().equals("end of major GC") ? 1 : 0;
      young += each.getGcAction().equals("end of minor GC") ? 1 : 0;
      if (!each.getGcAction().equals("end of GC cycle")) {
        longest = Math.max(longest, each.getGcInfo().getDuration());
      }
    }
    System.out.println("full " + full + "\nyoung " + young + "\nlongestPauseMillis " + longest);
    System.out.println("millis " + (ManagementFactory.getRuntimeMXBean().getUptime() - start));
  }
}
