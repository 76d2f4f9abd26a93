package org.sunda.tests.apis;

import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * A type as both programs use it.
 *
 * @param values makes expressions of this type
 * @param digest gives Java that reduces an expression to the number that digests.hpp gives
 */
record Type(
    String cpp, String java, Supplier<Code> values, UnaryOperator<String> digest, boolean isEnum) {
  Type(String cpp, String java, Supplier<Code> values, UnaryOperator<String> digest) {
    this(cpp, java, values, digest, false);
  }

  Code value() {
    return values.get();
  }

  String digestOf(String expression) {
    return digest.apply(expression);
  }

  /**
   * Another C++ type that Java sees as this one. Both arguments are patterns around this type's.
   */
  Type spelled(String type, String value) {
    return new Type(type.formatted(cpp), java, () -> value().withCpp(value), digest, isEnum);
  }
}
