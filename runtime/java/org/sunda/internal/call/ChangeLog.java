package org.sunda.internal.call;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * When each address of one container last lost its element. A later change replaces the entries
 * that it covers, so the log is bounded by the container's memory, however long a loop runs.
 *
 * <p>Logs are found by the container's address, so that all its wrappers share one. Only views and
 * iterators hold a log strongly: a container that has none has no log.
 *
 * <p>A view of the element at 0x1040 is made at time 3. An {@code erase} then vacates 0x1040 to
 * 0x1080 at time 4. The view finds its address in a range that is newer than itself, and so has
 * ended.
 */
final class ChangeLog {
  private record Vacancy(long end, long time) {}

  private static final class Registration extends WeakReference<ChangeLog> {
    private final long container;

    Registration(long container, ChangeLog log) {
      super(log, COLLECTED);
      this.container = container;
    }
  }

  private static final ConcurrentSkipListMap<Long, Registration> LOGS =
      new ConcurrentSkipListMap<>();
  private static final ReferenceQueue<ChangeLog> COLLECTED = new ReferenceQueue<>();

  private final TreeMap<Long, Vacancy> vacancies = new TreeMap<>();
  private volatile long clock;
  // Changes that nobody has looked between share a time, so that their ranges can merge.
  private boolean wasClockRead;
  private long emptiedAt;
  private long iteratorsEndedAt;

  private ChangeLog() {}

  /** Returns the container's log, or null if nothing refers into it. */
  static ChangeLog find(long container) {
    Registration known = LOGS.get(container);
    return known == null ? null : known.get();
  }

  static ChangeLog of(long container) {
    ChangeLog log = find(container);
    while (log == null) {
      while (COLLECTED.poll() instanceof Registration dead) {
        LOGS.remove(dead.container, dead);
      }
      ChangeLog fresh = new ChangeLog();
      Registration made = new Registration(container, fresh);
      Registration kept =
          LOGS.merge(container, made, (old, unused) -> old.refersTo(null) ? made : old);
      log = kept == made ? fresh : kept.get();
    }
    return log;
  }

  /** Notes that every container between two addresses has lost all its elements. */
  static void emptyAllBetween(long begin, long end) {
    for (Registration registration : LOGS.subMap(begin, end).values()) {
      ChangeLog log = registration.get();
      if (log != null) {
        log.empty();
      }
    }
  }

  synchronized long now() {
    wasClockRead = true;
    return clock;
  }

  boolean isUnchangedSince(long time) {
    return clock == time;
  }

  synchronized boolean hasEnded(long element, boolean isIterator, long since) {
    if (emptiedAt > since || (isIterator && iteratorsEndedAt > since)) {
      return true;
    }
    Map.Entry<Long, Vacancy> nearest = vacancies.floorEntry(element);
    return nearest != null && element < nearest.getValue().end && nearest.getValue().time > since;
  }

  synchronized void empty() {
    emptiedAt = tick();
    vacancies.clear();
  }

  synchronized void endIterators() {
    iteratorsEndedAt = tick();
  }

  synchronized void vacate(long begin, long end) {
    long time = tick();
    splitAt(begin);
    splitAt(end);
    NavigableMap<Long, Vacancy> covered = vacancies.subMap(begin, true, end, false);
    covered.clear();
    Map.Entry<Long, Vacancy> before = vacancies.lowerEntry(begin);
    boolean joinsBefore =
        before != null && before.getValue().end == begin && before.getValue().time == time;
    Vacancy after = vacancies.get(end);
    boolean joinsAfter = after != null && after.time == time;
    if (joinsAfter) {
      vacancies.remove(end);
    }
    vacancies.put(
        joinsBefore ? before.getKey() : begin, new Vacancy(joinsAfter ? after.end : end, time));
  }

  private void splitAt(long address) {
    Map.Entry<Long, Vacancy> before = vacancies.lowerEntry(address);
    if (before != null && before.getValue().end > address) {
      vacancies.put(address, before.getValue());
      vacancies.put(before.getKey(), new Vacancy(address, before.getValue().time));
    }
  }

  private long tick() {
    if (wasClockRead) {
      wasClockRead = false;
      clock++;
    }
    return clock;
  }
}
