package org.sunda.internal.ownership;

/**
 * How long an object stays alive for a keeper that C++ may have stored its address in. Whatever the
 * kind, it stays while it is seen in the keeper.
 */
public enum Keeping {
  /** The body stores it in a member, and nowhere else. */
  ADDED(true, true, Integer.MAX_VALUE),
  /** The body overwrites one member with it. */
  REPLACED(true, true, 1),
  /** The body overwrites one member with it, on some paths only. */
  MAY_REPLACE(true, true, 64),
  /** A rule, an attribute or the body says that it is stored. */
  KEPT(true, false, Integer.MAX_VALUE),
  /** The keeper was made from it. */
  ORIGIN(false, false, Integer.MAX_VALUE),
  /** A constructor took it by const reference, which is nearly always only read. */
  MODEL(false, false, Integer.MAX_VALUE),
  /** A setter in a library was given it. */
  SET(false, true, Integer.MAX_VALUE),
  /** Any other code that cannot be seen was given it. */
  GUESSED(false, false, Integer.MAX_VALUE),
  /** Unseen code was given it, and keeping all would be a leak: text, or what it processes. */
  RECENT(false, false, 64),
  /** Unseen code was given it, and is likely to store only the newest. */
  NEWEST(false, false, 1);

  /** Whether C++ is taken to have the address where that cannot be seen. */
  final boolean isKnown;

  /** Whether the address goes to one place, so that it is gone once it has left that. */
  final boolean hasOneDestination;

  /** How many that are not seen stay, for one function and parameter. */
  final int mostUnseen;

  Keeping(boolean isKnown, boolean hasOneDestination, int mostUnseen) {
    this.isKnown = isKnown;
    this.hasOneDestination = hasOneDestination;
    this.mostUnseen = mostUnseen;
  }

  boolean isFromConstruction() {
    return this == ORIGIN || this == MODEL;
  }

  /** Whether another call of the same function leaves this one's argument kept. */
  public boolean keepsAll() {
    return mostUnseen == Integer.MAX_VALUE;
  }
}
