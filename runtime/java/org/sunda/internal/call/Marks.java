package org.sunda.internal.call;

import org.sunda.internal.ownership.Owner;

/**
 * Marks the objects that a call is inside, so that neither a close nor the collector frees one
 * under it. Generated code enters each before it checks any, and exits them in a {@code finally}.
 */
public final class Marks {
  private Marks() {}

  /** Takes a wrapper, a lambda or null. */
  public static Object enter(Object argument) {
    Owner owner = Wrappers.owner(argument);
    return owner == null ? argument : owner.enter();
  }

  public static void exit(Object mark) {
    Owner.exit(mark);
  }
}
