package org.sunda.internal.ownership;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.sunda.internal.platform.ByteCounts;
import org.sunda.internal.platform.Daemons;
import org.sunda.internal.platform.Settings;

/** Says which native objects are alive, and under one property where they were made. */
final class Census {
  private static final String PROPERTY = "org.sunda.trackObjects";
  private static final int FRAMES = 4;
  private static final int GROUPS_AT_EXIT = 50;

  static final boolean IS_TRACKING = Settings.isTrue(System.getProperty(PROPERTY));

  static {
    if (IS_TRACKING) {
      try {
        Runtime.getRuntime().addShutdownHook(Daemons.of("Sunda census", Census::reportAtExit));
      } catch (IllegalStateException expected) {
        // The JVM is exiting already.
      }
    }
  }

  private static final class Group {
    long count;
    long bytes;
  }

  private Census() {}

  /** Returns what to list a new object under. */
  static String origin(String kind) {
    return IS_TRACKING ? kind + callers() : kind;
  }

  private static String callers() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .dropWhile(frame -> isOfRuntime(frame.getClassName()))
                    .limit(FRAMES)
                    .map(frame -> "\n      at " + frame)
                    .collect(Collectors.joining()));
  }

  private static boolean isOfRuntime(String type) {
    return type.startsWith("org.sunda.internal.") || type.startsWith("org.bytedeco.javacpp.");
  }

  /** Lists the largest groups: by bytes where those are many, and else by count. */
  static String report(int mostGroups) {
    Map<String, Group> groups = new HashMap<>();
    long total = Ledger.totalCount();
    long unlisted = total;
    for (Cleanup cleanup : Ledger.tracked()) {
      Batch.Members members = cleanup.members();
      long count = members == null ? 1 : members.count();
      if (count == 0) {
        continue;
      }
      Group group = groups.computeIfAbsent(OwedFrees.originOf(cleanup), origin -> new Group());
      group.count += count;
      group.bytes += members == null ? cleanup.bytes : count * members.bytesEach();
      unlisted -= count;
    }
    List<Map.Entry<String, Group>> sorted = new ArrayList<>(groups.entrySet());
    sorted.sort(
        Map.Entry.<String, Group>comparingByValue(
                Comparator.<Group>comparingLong(group -> group.bytes >> 20)
                    .thenComparingLong(group -> group.count)
                    .reversed())
            .thenComparing(Map.Entry.comparingByKey()));

    StringBuilder text = new StringBuilder();
    text.append(total).append(" native objects are alive. Sizes leave out what they allocate.");
    for (Map.Entry<String, Group> entry : sorted.subList(0, Math.min(mostGroups, sorted.size()))) {
      Group group = entry.getValue();
      text.append("\n  " + group.count + " (" + ByteCounts.format(group.bytes) + " bytes) ");
      text.append(entry.getKey());
    }
    if (sorted.size() > mostGroups) {
      text.append("\n  and " + (sorted.size() - mostGroups) + " smaller groups");
    }
    if (!IS_TRACKING) {
      text.append(unlisted > 0 ? "\n  " + unlisted + " in a PointerScope that is still open" : "");
      text.append("\nTo see where they were made, run with -D" + PROPERTY + "=true.");
    }
    return text.toString();
  }

  private static void reportAtExit() {
    GarbageCollections.full();
    System.err.println("Sunda: " + report(GROUPS_AT_EXIT));
  }
}
