package org.sunda.internal.call;

import org.sunda.internal.ownership.Budgets;

/** Has the governor watch the function that a binding's {@code gauge} setting names. */
public final class Gauges {
  private Gauges() {}

  /** The slot's thunk returns a number of bytes, or -1 in place of an exception. */
  public static void watch(Library library, int slot, String name) {
    Budgets.addGauge(library.at(slot), name);
  }
}
