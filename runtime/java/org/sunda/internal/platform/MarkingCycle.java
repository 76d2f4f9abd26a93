package org.sunda.internal.platform;

import com.sun.management.GarbageCollectionNotificationInfo;
import java.lang.management.GarbageCollectorMXBean;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import javax.management.ListenerNotFoundException;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.NotificationListener;
import javax.management.openmbean.CompositeData;

/**
 * Sees G1's next concurrent cycle end, by the two pauses that end it. JDK 17 does not count those.
 * There a second periodic collection tells, since G1 starts none during a cycle.
 */
final class MarkingCycle implements NotificationListener, AutoCloseable {
  private final GarbageCollectorMXBean pauses;
  private final long pausesBefore;
  private final NotificationEmitter young;
  private final AtomicInteger periodicCollections = new AtomicInteger();

  MarkingCycle(List<GarbageCollectorMXBean> collectors) {
    pauses = find(collectors, "G1 Concurrent GC");
    pausesBefore = pauses == null ? 0 : pauses.getCollectionCount();
    young = pauses == null ? (NotificationEmitter) find(collectors, "G1 Young Generation") : null;
    if (young != null) {
      young.addNotificationListener(this, null, null);
    }
  }

  private static GarbageCollectorMXBean find(List<GarbageCollectorMXBean> collectors, String name) {
    return collectors.stream().filter(each -> each.getName().equals(name)).findAny().orElse(null);
  }

  boolean hasEnded() {
    return pauses == null
        ? periodicCollections.get() >= 2
        : pauses.getCollectionCount() >= pausesBefore + 2;
  }

  @Override
  public void handleNotification(Notification collection, Object unused) {
    CompositeData data = (CompositeData) collection.getUserData();
    if (GarbageCollectionNotificationInfo.from(data)
        .getGcCause()
        .equals("G1 Periodic Collection")) {
      periodicCollections.incrementAndGet();
    }
  }

  @Override
  public void close() {
    try {
      if (young != null) {
        young.removeNotificationListener(this);
      }
    } catch (ListenerNotFoundException e) {
      throw new AssertionError(e);
    }
  }
}
