package org.sunda.internal.bridge;

/** What calls a Java object's methods for C++. */
public interface Callee {
  /**
   * Returns the result's word.
   *
   * @param method its index, or the address of a C function pointer
   * @param frame the address of a {@code sunda::Frame}
   */
  long invoke(Object target, long method, long frame);

  /** Returns the name of the generated class, for messages. */
  String className();
}
