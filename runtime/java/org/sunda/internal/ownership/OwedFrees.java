package org.sunda.internal.ownership;

import java.util.HashSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The closed objects whose destructors still wait for a keeper or a buffer. They run at exit at the
 * latest, since one may have a file to flush.
 */
public final class OwedFrees {
  // What each was waiting for when it was closed.
  private static final Map<Cleanup, String> OWED = new ConcurrentHashMap<>();

  private OwedFrees() {}

  static void add(Cleanup cleanup, String holder) {
    if (cleanup != null && !cleanup.isQuiet()) {
      cleanup.isOwed = true;
      OWED.put(cleanup, holder);
      // Another thread may have freed it before it was listed.
      if (cleanup.isClaimed()) {
        OWED.remove(cleanup);
      }
    }
  }

  /** Returns what the census lists the object under. */
  static String originOf(Cleanup cleanup) {
    String holder = cleanup.isOwed ? OWED.get(cleanup) : null;
    return holder == null ? cleanup.origin : cleanup.origin + "\n    closed, and held by " + holder;
  }

  static void remove(Cleanup cleanup) {
    OWED.remove(cleanup);
  }

  /** Call this only once no call is in C++, and none can begin. */
  public static void payAll() {
    if (OWED.isEmpty()) {
      return;
    }
    for (Cleanup cleanup : Cycles.keepersFirst(new HashSet<>(OWED.keySet()))) {
      try {
        cleanup.closeNow();
      } catch (RuntimeException failure) {
        Destructors.log(failure);
      }
    }
  }
}
