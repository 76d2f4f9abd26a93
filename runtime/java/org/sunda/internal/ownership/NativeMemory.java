package org.sunda.internal.ownership;

import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;

/**
 * The JMX bean, and the thread that registers it. It goes when its runtime is unloaded. It may be
 * in a class loader of its own, so it names no class of the runtime but its interface.
 */
public final class NativeMemory implements NativeMemoryMXBean, Runnable {
  private static final String NAME = "org.sunda:type=NativeMemory";
  private static final long ASK_EVERY_NANOS = 1_000_000_000;

  private final WeakReference<Function<String, Object>> figures;

  public NativeMemory(WeakReference<Function<String, Object>> figures) {
    this.figures = figures;
  }

  @Override
  public void run() {
    while (!figures.refersTo(null) && MBeanServerFactory.findMBeanServer(null).isEmpty()) {
      pause();
    }
    if (figures.refersTo(null)) {
      return;
    }
    try {
      MBeanServer server = ManagementFactory.getPlatformMBeanServer();
      ObjectName name = registerWith(server);
      while (!figures.refersTo(null)) {
        pause();
      }
      server.unregisterMBean(name);
    } catch (JMException e) {
      System.getLogger("org.sunda").log(System.Logger.Level.WARNING, "Cannot manage " + NAME, e);
    }
  }

  private static void pause() {
    LockSupport.parkNanos(ASK_EVERY_NANOS);
    Thread.interrupted();
  }

  private ObjectName registerWith(MBeanServer server) throws JMException {
    try {
      return server.registerMBean(this, new ObjectName(NAME)).getObjectName();
    } catch (InstanceAlreadyExistsException fromAnotherClassLoader) {
      String unique = NAME + ",copy=" + System.identityHashCode(this);
      return server.registerMBean(this, new ObjectName(unique)).getObjectName();
    }
  }

  private Object figure(String name, Object onceUnloaded) {
    Function<String, Object> source = figures.get();
    return source == null ? onceUnloaded : source.apply(name);
  }

  @Override
  public long getTotalCount() {
    return (long) figure("TotalCount", 0L);
  }

  @Override
  public long getTotalBytes() {
    return (long) figure("TotalBytes", 0L);
  }

  @Override
  public long getMaxBytes() {
    return (long) figure("MaxBytes", 0L);
  }

  @Override
  public long getPhysicalBytes() {
    return (long) figure("PhysicalBytes", 0L);
  }

  @Override
  public long getMaxPhysicalBytes() {
    return (long) figure("MaxPhysicalBytes", 0L);
  }

  @Override
  public long getCollectionCount() {
    return (long) figure("CollectionCount", 0L);
  }

  @Override
  public String reportLiveObjects() {
    return (String) figure("LiveObjects", "");
  }
}
