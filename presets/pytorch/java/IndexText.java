package org.bytedeco.pytorch;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.bytedeco.javacpp.PointerScope;

/** Reads what Python has between the brackets of {@code x[..., 1:-1, None]}. */
final class IndexText {
  private static final int SLICE_PARTS = 3;

  private IndexText() {}

  /** Returns what {@code use} does with the indices, which are freed after it. */
  @SuppressWarnings("try")
  static Tensor apply(String text, Function<TensorIndexVector, Tensor> use) {
    TensorIndexVector indices = new TensorIndexVector();
    try (indices) {
      try (PointerScope scope = new PointerScope()) {
        for (String part : text.strip().replaceFirst(",$", "").split(",", -1)) {
          indices.push_back(indexOf(part.strip(), text));
        }
      }
      return use.apply(indices);
    }
  }

  private static TensorIndex indexOf(String part, String text) {
    if (part.equals("None")) {
      return new TensorIndex();
    } else if (part.equals("...")) {
      return new TensorIndex(part);
    } else if (!part.contains(":")) {
      return new TensorIndex(number(part, text));
    }
    List<SymIntOptional> bounds = new ArrayList<>();
    for (String bound : part.split(":", SLICE_PARTS)) {
      boolean isOpen = bound.isBlank() || bound.strip().equals("None");
      bounds.add(isOpen ? new SymIntOptional() : new SymIntOptional(number(bound.strip(), text)));
    }
    bounds.add(new SymIntOptional());
    return new TensorIndex(new Slice(bounds.get(0), bounds.get(1), bounds.get(2)));
  }

  private static SymInt number(String part, String text) {
    try {
      return new SymInt(Long.parseLong(part));
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          "The index [%s] has \"%s\", where it needs a number, a slice, ... or None"
              .formatted(text, part),
          e);
    }
  }
}
