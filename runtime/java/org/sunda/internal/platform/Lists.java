package org.sunda.internal.platform;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** What later JDKs have as methods of {@link List}. */
public final class Lists {
  private Lists() {}

  public static <T> T last(List<T> list) {
    return list.get(list.size() - 1);
  }

  /** Returns a copy. */
  public static <T> List<T> reversed(Collection<T> elements) {
    List<T> copy = new ArrayList<>(elements);
    Collections.reverse(copy);
    return copy;
  }
}
