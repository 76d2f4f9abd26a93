package org.sunda.internal.ownership;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.sunda.internal.platform.Lists;

/**
 * Orders unreachable objects that keep each other. Finding cycles here, rather than when a link is
 * made, leaves {@link Owner#keep} free of searches and shared locks.
 */
final class Cycles {
  private record Visit(Cleanup cleanup, Iterator<Cleanup> successors) {}

  private final Set<Cleanup> unvisited;
  private final List<Cleanup> finished = new ArrayList<>();

  private Cycles(Set<Cleanup> waiting) {
    unvisited = new HashSet<>(waiting);
  }

  /**
   * Returns those of {@code waiting} that only wait for each other, keepers first. Within a cycle,
   * the link that closed it is the one ignored, as far as that can be told.
   */
  static List<Cleanup> freeingOrder(Set<Cleanup> waiting) {
    // Another thread may be freeing some. With the totals taken first, that only makes others wait.
    Map<Cleanup, Integer> linksFromOutside = new HashMap<>();
    for (Cleanup cleanup : waiting) {
      linksFromOutside.put(cleanup, cleanup.dependants());
    }
    for (Cleanup cleanup : waiting) {
      for (Cleanup successor : cleanup.successors()) {
        linksFromOutside.computeIfPresent(successor, (key, links) -> links - 1);
      }
    }
    Cycles search = new Cycles(waiting);
    for (Cleanup cleanup : waiting) {
      if (linksFromOutside.get(cleanup) > 0) {
        search.visit(cleanup);
      }
    }
    // Everything so far is behind a keeper that has not been found yet.
    search.finished.clear();
    for (Cleanup cleanup : waiting) {
      if (!cleanup.mayCloseCycle()) {
        search.visit(cleanup);
      }
    }
    for (Cleanup cleanup : waiting) {
      search.visit(cleanup);
    }
    return Lists.reversed(search.finished);
  }

  /** Returns them all, each before what it keeps. */
  static List<Cleanup> keepersFirst(Set<Cleanup> cleanups) {
    Cycles search = new Cycles(cleanups);
    for (Cleanup cleanup : cleanups) {
      search.visit(cleanup);
    }
    return Lists.reversed(search.finished);
  }

  private void visit(Cleanup start) {
    if (!unvisited.remove(start)) {
      return;
    }
    ArrayDeque<Visit> path = new ArrayDeque<>();
    path.push(new Visit(start, start.successors().iterator()));
    while (!path.isEmpty()) {
      Iterator<Cleanup> successors = path.peek().successors();
      if (!successors.hasNext()) {
        finished.add(path.pop().cleanup());
        continue;
      }
      Cleanup next = successors.next();
      if (unvisited.remove(next)) {
        path.push(new Visit(next, next.successors().iterator()));
      }
    }
  }
}
