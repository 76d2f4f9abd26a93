package org.sunda.tests.apis;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One thing said in both languages.
 *
 * @param java with every value in its first form
 * @param plainJava the same, with a {@code String} in place of a {@code BytePointer}
 */
record Code(String cpp, String java, String plainJava) {
  Code(String cpp, String java) {
    this(cpp, java, java);
  }

  /** A list of arguments. */
  static Code list(List<Code> parts) {
    return new Code(join(parts, Code::cpp), join(parts, Code::java), join(parts, Code::plainJava));
  }

  static <T> String join(List<T> parts, Function<T, String> text) {
    return parts.stream().map(text).collect(Collectors.joining(", "));
  }

  Code withCpp(String pattern) {
    return new Code(pattern.formatted(cpp), java, plainJava);
  }
}
