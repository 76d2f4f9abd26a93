package org.sunda.internal.upcall;

/** A Java object that C++ refers to by an id. */
public interface Hold {
  /** Returns the object, or null if it has been collected. */
  Object target();

  /** Returns what calls the target's methods, or null if C++ only keeps it alive. */
  Dispatcher dispatcher();

  /** Called once, when C++ has let go. */
  void released();
}
