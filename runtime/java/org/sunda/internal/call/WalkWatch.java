package org.sunda.internal.call;

import java.util.List;
import org.sunda.internal.call.Site.Use;
import org.sunda.internal.call.Watch.Origin;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;
import org.sunda.internal.ownership.Owner;

/**
 * Ends a pass over a view of {@code <ranges>} once C++ has changed what it is in.
 *
 * <p>The view's types do not say which containers those are. A {@code zip} has several, and a
 * {@code join} another for each row. But the pass has a pointer into each. So each word of it that
 * points into the view's sources gets a {@link Watch}, after every step.
 */
final class WalkWatch implements Owner.Guard {
  // A word that has changed so often without leading into a source is a count, or leads elsewhere.
  private static final int MOST_MISSES = 4;

  /** One word of the pass. */
  private static final class Word {
    long value;
    Watch watch;
    boolean wasAtEnd;
    boolean isPending;
    int misses;
  }

  private final long test;
  private final long walk;
  private final List<Origin> origins;
  private final Word[] words;

  /** The thunk {@code test} says whether the container under the view's adaptors is as it was. */
  WalkWatch(long test, long walk, List<Origin> origins) {
    this.test = test;
    this.walk = walk;
    this.origins = origins;
    // A sunda::ViewWalk starts with its size.
    words = new Word[origins.isEmpty() ? 0 : (int) (Memory.getLong(walk) / Long.BYTES)];
    for (int i = 0; i < words.length; i++) {
      words[i] = new Word();
    }
    follow();
  }

  /** Whether a word is too small or too large to be an address. */
  static boolean isNumber(long word) {
    return !NodeWalk.isPlausible(word & -Long.BYTES);
  }

  /** Call this after each step. */
  void follow() {
    for (int i = 0; i < words.length; i++) {
      Word word = words[i];
      long now = Memory.getLong(walk + (long) i * Long.BYTES);
      if (now != word.value) {
        word.value = now;
        word.watch = word.watch != null && word.watch.isInSameContainer(now) ? word.watch : null;
        word.isPending = word.watch == null && !isNumber(now) && word.misses < MOST_MISSES;
      }
    }
    for (int i = 0; i < words.length; i++) {
      Word word = words[i];
      if (word.isPending) {
        word.isPending = false;
        word.watch = locate(walk + (long) i * Long.BYTES, word.value);
        word.misses = word.watch == null ? word.misses + 1 : 0;
      }
      word.wasAtEnd = word.watch != null && word.watch.isAtEnd();
    }
  }

  /** A row is tried first in the elements that the other words are at, which saves a search. */
  private Watch locate(long position, long pointer) {
    for (Word other : words) {
      if (other.watch != null) {
        List<Site> sites = other.watch.sitesInElement(new SiteSearch(pointer, 1, Use.POSITION));
        if (!sites.isEmpty()) {
          return Watch.ofPosition(other.watch.origin, sites, position, Use.POSITION, null);
        }
      }
    }
    for (Origin origin : origins) {
      List<Site> sites =
          new SiteSearch(pointer, 1, Use.POSITION).in(origin.shape(), origin.object());
      if (!sites.isEmpty()) {
        return Watch.ofPosition(origin, List.copyOf(sites), position, Use.POSITION, null);
      }
    }
    return null;
  }

  /** Returns the watch of an element that the pass is at, or null. It outlasts the next step. */
  Watch ofElement(long address, long size, Use use, Owner record) {
    for (Word word : words) {
      Watch found =
          word.watch == null
              ? null
              : word.watch.ofElement(new SiteSearch(address, size, use), record);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  @Override
  public String whyInvalid() {
    for (Word word : words) {
      Watch watch = word.watch;
      if (watch != null && (watch.whyInvalid() != null || (watch.isAtEnd() && !word.wasAtEnd))) {
        return changed();
      }
    }
    return (byte) Native.call(test, walk) != 0 ? null : changed();
  }

  private static String changed() {
    return "came from a view whose container has changed since. Start the loop again";
  }
}
