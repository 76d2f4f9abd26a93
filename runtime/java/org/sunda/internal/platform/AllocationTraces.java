package org.sunda.internal.platform;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/** Counts owned objects by the line that made them, under {@link Settings#TRACES_ALLOCATIONS}. */
public final class AllocationTraces {
  public record Origin(StackTraceElement line, Class<?> type) {}

  public record Amount(long count, long bytes) {
    private static final Amount NONE = new Amount(0, 0);

    private Amount plus(int objects, long bytesEach) {
      return new Amount(count + objects, bytes + objects * bytesEach);
    }
  }

  /** What is neither live nor collected was closed, or given to C++. */
  public record Figures(Amount total, Amount live, Amount collected) {
    private static final Figures NONE = new Figures(Amount.NONE, Amount.NONE, Amount.NONE);

    private Figures made(long bytes) {
      return new Figures(total.plus(1, bytes), live.plus(1, bytes), collected);
    }

    private Figures ended(long bytes, boolean isCollected) {
      return new Figures(total, live.plus(-1, bytes), collected.plus(isCollected ? 1 : 0, bytes));
    }
  }

  private static final class Trace extends WeakReference<Object> {
    final Origin origin;
    final long bytes;

    Trace(Object record, Origin origin, long bytes) {
      super(record, UNREACHABLE);
      this.origin = origin;
      this.bytes = bytes;
    }
  }

  private static final ReferenceQueue<Object> UNREACHABLE = new ReferenceQueue<>();
  private static final Map<Origin, Figures> FIGURES = new LinkedHashMap<>();
  private static final Map<Object, Trace> BY_RECORD = new WeakHashMap<>();
  // That map drops a trace with its record, and the JVM reports only a trace that is reachable.
  private static final Set<Trace> LIVE = new HashSet<>();

  private AllocationTraces() {}

  /** Counts an object until {@link #end}, or until its {@code record} is unreachable. */
  public static synchronized void begin(Object record, Class<?> type, long bytes) {
    countCollected();
    Trace trace = new Trace(record, new Origin(lineThatMakes(type), type), bytes);
    BY_RECORD.put(record, trace);
    LIVE.add(trace);
    FIGURES.put(trace.origin, FIGURES.getOrDefault(trace.origin, Figures.NONE).made(bytes));
  }

  public static synchronized void end(Object record) {
    finish(BY_RECORD.remove(record), false);
  }

  public static synchronized List<Origin> origins() {
    return List.copyOf(FIGURES.keySet());
  }

  public static synchronized Figures figuresOf(Origin origin) {
    countCollected();
    return FIGURES.get(origin);
  }

  private static void countCollected() {
    for (Reference<?> gone = UNREACHABLE.poll(); gone != null; gone = UNREACHABLE.poll()) {
      finish((Trace) gone, true);
    }
  }

  private static void finish(Trace trace, boolean isCollected) {
    if (LIVE.remove(trace)) {
      FIGURES.put(trace.origin, FIGURES.get(trace.origin).ended(trace.bytes, isCollected));
    }
  }

  /** Returns the nearest frame that is neither the runtime's nor part of making the wrapper. */
  private static StackTraceElement lineThatMakes(Class<?> type) {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(frames -> frames.filter(frame -> !isInternal(frame, type)).findFirst())
        .map(StackWalker.StackFrame::toStackTraceElement)
        // A thread of C++ has no such frame.
        .orElse(new StackTraceElement(type.getName(), "<init>", null, -1));
  }

  private static boolean isInternal(StackWalker.StackFrame frame, Class<?> type) {
    String place = frame.getDeclaringClass().getPackageName();
    String method = frame.getMethodName();
    return place.startsWith("org.sunda.internal.")
        || place.equals("org.bytedeco.javacpp")
        || (frame.getDeclaringClass().isAssignableFrom(type)
            && (method.equals("<init>") || method.startsWith("allocate")));
  }
}
