package org.bytedeco.javacpp.tools;

import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import org.bytedeco.javacpp.Pointer;

/**
 * Shows native memory beside the JVM's buffer pools, under {@code -Dorg.bytedeco.javacpp.mxbean}.
 */
@SuppressWarnings("exports")
public class PointerBufferPoolMXBean implements BufferPoolMXBean {
  public PointerBufferPoolMXBean() {}

  public static void register() {
    PointerBufferPoolMXBean bean = new PointerBufferPoolMXBean();
    try {
      ManagementFactory.getPlatformMBeanServer().registerMBean(bean, bean.getObjectName());
    } catch (InstanceAlreadyExistsException expected) {
      // An earlier call has done it.
    } catch (JMException e) {
      Logger.create(bean.getClass()).warn("Cannot register " + bean.getObjectName() + ": " + e);
    }
  }

  @Override
  public String getName() {
    return "javacpp";
  }

  @Override
  public ObjectName getObjectName() {
    try {
      return new ObjectName("java.nio:type=BufferPool,name=" + getName());
    } catch (MalformedObjectNameException e) {
      throw new IllegalStateException(getName() + " cannot be the name of a pool", e);
    }
  }

  @Override
  public long getCount() {
    return Pointer.totalCount();
  }

  @Override
  public long getTotalCapacity() {
    return Pointer.maxPhysicalBytes();
  }

  @Override
  public long getMemoryUsed() {
    return Pointer.totalBytes();
  }
}
