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

  /** Like {@link Args#address}, without the checks that {@code mark} has made already. */
  public static long address(Object mark, Object wrapper, String name) {
    long address = plainAddress(mark, wrapper);
    return address != 0 ? address : Args.address(wrapper, name);
  }

  public static long addressOrNull(Object mark, Object wrapper, String name) {
    long address = plainAddress(mark, wrapper);
    return address != 0 ? address : Args.addressOrNull(wrapper, name);
  }

  private static long plainAddress(Object mark, Object wrapper) {
    return mark instanceof Owner && !Args.BOUNDS.isMoved(wrapper) ? Wrappers.address(wrapper) : 0;
  }

  public static void exit(Object mark) {
    Owner.exit(mark);
  }
}
