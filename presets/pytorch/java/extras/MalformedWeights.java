package org.bytedeco.pytorch.extras;

import java.io.IOException;
import java.util.List;

/** What is wrong with a weights file. {@link WeightsFile} adds the file's name. */
final class MalformedWeights extends IOException {
  private static final long serialVersionUID = 1;

  /** A pickle can give one long shape to any number of tensors, at a few bytes each. */
  static final int MOST_COUNTS = 64;

  MalformedWeights(String format, Object... arguments) {
    super(format.formatted(arguments));
  }

  /** Casts a value that was parsed from the file. */
  static <T> T expect(Class<T> type, Object value, String what) throws MalformedWeights {
    if (!type.isInstance(value)) {
      throw new MalformedWeights("%s is missing or has the wrong type", what);
    }
    return type.cast(value);
  }

  static long count(Object value, String what) throws MalformedWeights {
    if (value instanceof Long number && number >= 0) {
      return number;
    }
    throw new MalformedWeights("%s needs whole numbers from 0 to 2^63 - 1", what);
  }

  static long[] counts(Object value, String what) throws MalformedWeights {
    List<?> list = expect(List.class, value, what);
    if (list.size() > MOST_COUNTS) {
      throw new MalformedWeights("%s has over %d numbers", what, MOST_COUNTS);
    }
    long[] counts = new long[list.size()];
    for (int i = 0; i < counts.length; i++) {
      counts[i] = count(list.get(i), what);
    }
    return counts;
  }
}
