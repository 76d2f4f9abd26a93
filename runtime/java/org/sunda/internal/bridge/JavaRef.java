package org.sunda.internal.bridge;

/** C++'s reference to a Java object, which it knows by an id. It is like JNI's global ones. */
public interface JavaRef {
  /** Returns the object, or null if it has been collected. */
  Object target();

  /** Returns what calls the target's methods, or null if C++ only keeps it alive. */
  Callee callee();

  /** Returns the word that C++ gets from a call that has no result. */
  default long onError() {
    return 0;
  }

  /** Called once, when C++ has let go. */
  void released();
}
