package org.sunda.internal.windows;

import org.sunda.internal.memory.Memory;

/** Zeroed memory for a function to fill in. */
record Struct(long address, int bytes) implements AutoCloseable {
  static Struct of(int bytes) {
    long address = Memory.malloc(bytes);
    Memory.fill(address, bytes, 0);
    return new Struct(address, bytes);
  }

  int intAt(int offset) {
    return Memory.getInt(address + offset);
  }

  long longAt(int offset) {
    return Memory.getLong(address + offset);
  }

  @Override
  public void close() {
    Memory.free(address);
  }
}
