package org.sunda.internal.call;

import java.lang.foreign.ValueLayout;
import org.sunda.internal.Memory;

/** The fixed part of a native library's table, {@code sunda::Table}: mostly function addresses. */
public record Services(long table, long takeFailure, ClassLoader loader) {
  Services(long table, ClassLoader loader) {
    this(table, Memory.getLong(table + 4 * Long.BYTES), loader);
  }

  private long word(int index) {
    return Memory.getLong(table + (long) index * Long.BYTES);
  }

  long fingerprint() {
    return word(0);
  }

  long[] cells() {
    return Memory.segment(word(1), word(2) * Long.BYTES).toArray(ValueLayout.JAVA_LONG);
  }

  String tiers() {
    return Texts.decode(word(3), word(2));
  }

  long dropFailure() {
    return word(5);
  }

  long free() {
    return word(6);
  }

  long newTemporary() {
    return word(7);
  }

  long dropTemporaries() {
    return word(8);
  }

  long dynamicCast() {
    return word(9);
  }

  public long connect() {
    return word(10);
  }

  public long isStackLow() {
    return word(11);
  }
}
