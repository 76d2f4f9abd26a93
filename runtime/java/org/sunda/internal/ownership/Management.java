package org.sunda.internal.ownership;

import java.lang.management.ManagementFactory;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import org.sunda.internal.platform.Log;
import org.sunda.internal.platform.PhysicalMemory;

/** Shows the totals through JMX, once something else has paid for starting that. */
final class Management {
  private static final String NAME = "org.sunda:type=NativeMemory";
  private static final long ASK_EVERY_NANOS = 1_000_000_000;

  // Only the collector's thread uses these.
  private static Bean published;
  private static long askedAt = System.nanoTime();

  private Management() {}

  static void publishIfWanted() {
    if (published != null || System.nanoTime() - askedAt < ASK_EVERY_NANOS) {
      return;
    }
    askedAt = System.nanoTime();
    if (ModuleLayer.boot().findModule("java.management").isPresent() && Bean.isWanted()) {
      published = new Bean();
      published.register();
    }
  }

  static void withdraw() {
    if (published != null) {
      published.unregister();
    }
  }

  /** Holds every use of JMX, whose module a trimmed JDK may lack. */
  private static final class Bean implements NativeMemoryMXBean {
    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    private ObjectName name;

    static boolean isWanted() {
      return !MBeanServerFactory.findMBeanServer(null).isEmpty();
    }

    void register() {
      try {
        try {
          name = server.registerMBean(this, new ObjectName(NAME)).getObjectName();
        } catch (InstanceAlreadyExistsException fromAnotherClassLoader) {
          String unique = NAME + ",copy=" + System.identityHashCode(this);
          name = server.registerMBean(this, new ObjectName(unique)).getObjectName();
        }
      } catch (JMException e) {
        Log.warn("Cannot register " + NAME, e);
      }
    }

    void unregister() {
      try {
        if (name != null) {
          server.unregisterMBean(name);
        }
      } catch (JMException e) {
        Log.warn("Cannot unregister " + name, e);
      }
    }

    @Override
    public long getTotalCount() {
      return Ledger.totalCount();
    }

    @Override
    public long getTotalBytes() {
      return Ledger.totalBytes();
    }

    @Override
    public long getMaxBytes() {
      return MemoryLimits.MAX_BYTES;
    }

    @Override
    public long getPhysicalBytes() {
      return PhysicalMemory.resident();
    }

    @Override
    public long getMaxPhysicalBytes() {
      return MemoryLimits.maxPhysicalBytes();
    }

    @Override
    public long getCollectionCount() {
      return Collector.collections();
    }

    @Override
    public String reportLiveObjects() {
      return Census.report(Integer.MAX_VALUE);
    }
  }
}
