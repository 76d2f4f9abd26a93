package org.sunda.internal.ownership;

import java.util.Arrays;

/** The addresses that one look into an object has found. */
public final class Addresses {
  private static final long[] NO_WORDS = {};

  private long[] words = NO_WORDS;
  private int count;
  private boolean isSorted = true;
  // Those that a unique pointer has, if any.
  private Addresses owned;

  public void add(long address) {
    if (address == 0) {
      return;
    }
    if (count == words.length) {
      words = Arrays.copyOf(words, Math.max(4, 2 * count));
    }
    isSorted &= count == 0 || words[count - 1] <= address;
    words[count++] = address;
  }

  public void addOwned(long address) {
    add(address);
    if (owned == null) {
      owned = new Addresses();
    }
    owned.add(address);
  }

  public int count() {
    return count;
  }

  long get(int index) {
    return words[index];
  }

  /** Like {@link #reaches}, and quicker for one question. */
  public boolean reachesOnce(Extent extent) {
    for (int i = 0; i < count; i++) {
      if (extent.contains(words[i])) {
        return true;
      }
    }
    return false;
  }

  /** Whether any lies in the range. */
  public boolean reaches(Extent extent) {
    if (!isSorted) {
      Arrays.sort(words, 0, count);
      isSorted = true;
    }
    int found = Arrays.binarySearch(words, 0, count, extent.start());
    return found >= 0 || (~found < count && words[~found] < extent.end());
  }

  public boolean owns(Extent extent) {
    return owned != null && owned.reachesOnce(extent);
  }
}
