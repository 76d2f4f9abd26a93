package org.sunda.internal.ownership;

/** What JMX shows as {@code org.sunda:type=NativeMemory}. */
public interface NativeMemoryMXBean {
  long getTotalCount();

  long getTotalBytes();

  long getMaxBytes();

  long getPhysicalBytes();

  long getMaxPhysicalBytes();

  /** Returns how many garbage collections Sunda has asked for. */
  long getCollectionCount();

  /** Lists the objects that are not yet freed. */
  String reportLiveObjects();
}
