package org.bytedeco.javacpp.tools;

import java.util.Collection;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.platform.AllocationTraces;

/**
 * Tells which lines make native objects, and what becomes of those. It needs {@code
 * -Dorg.bytedeco.javacpp.nativeAllocationTracer}.
 */
public class NativeAllocationTracer {
  /** A line of source. */
  public static class Location {
    private final StackTraceElement line;

    Location(StackTraceElement line) {
      this.line = line;
    }

    public String getClassName() {
      return line.getClassName();
    }

    public String getMethodName() {
      return line.getMethodName();
    }

    public String getFileName() {
      return line.getFileName();
    }

    public int getLineNumber() {
      return line.getLineNumber();
    }

    public boolean isNativeMethod() {
      return line.isNativeMethod();
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Location location && line.equals(location.line);
    }

    @Override
    public int hashCode() {
      return line.hashCode();
    }

    @Override
    public String toString() {
      return line.toString();
    }
  }

  /** The objects of one class that one line has made. Its figures are always the present ones. */
  public static final class Site {
    private final AllocationTraces.Origin origin;

    Site(AllocationTraces.Origin origin) {
      this.origin = origin;
    }

    public Location getLocation() {
      return new Location(origin.line());
    }

    public Class<? extends Pointer> getPointerType() {
      return origin.type().asSubclass(Pointer.class);
    }

    public long getTotalCounts() {
      return AllocationTraces.figuresOf(origin).total().count();
    }

    public long getTotalBytes() {
      return AllocationTraces.figuresOf(origin).total().bytes();
    }

    public long getLiveCounts() {
      return AllocationTraces.figuresOf(origin).live().count();
    }

    public long getLiveBytes() {
      return AllocationTraces.figuresOf(origin).live().bytes();
    }

    public long getCollectedCounts() {
      return AllocationTraces.figuresOf(origin).collected().count();
    }

    public long getCollectedBytes() {
      return AllocationTraces.figuresOf(origin).collected().bytes();
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Site site && origin.equals(site.origin);
    }

    @Override
    public int hashCode() {
      return origin.hashCode();
    }

    @Override
    public String toString() {
      return ("Site[location=" + getLocation() + ",pointerType=" + origin.type().getName())
          + (",totalCounts=" + getTotalCounts() + ",totalBytes=" + getTotalBytes())
          + (",liveCounts=" + getLiveCounts() + ",liveBytes=" + getLiveBytes())
          + (",collectedCounts=" + getCollectedCounts())
          + (",collectedBytes=" + getCollectedBytes() + "]");
    }
  }

  public NativeAllocationTracer() {}

  public static Collection<Site> getSites() {
    return AllocationTraces.origins().stream().map(Site::new).toList();
  }
}
