package org.sunda.internal.windows;

import org.sunda.internal.memory.Native;
import org.sunda.internal.platform.Processors;

/** Counts processors from Windows's list, which has a record for each core and for each chip. */
final class ProcessorRecords {
  private static final int ALL_GROUPS = 0xFFFF;
  private static final int RELATION_CORE = 0;
  private static final int RELATION_PACKAGE = 3;

  // SYSTEM_LOGICAL_PROCESSOR_INFORMATION_EX.
  private static final int RECORD_SIZE = 4;

  private ProcessorRecords() {}

  static Processors count() {
    int threads = (int) Native.call(Win32.GET_ACTIVE_PROCESSOR_COUNT.address(), ALL_GROUPS);
    return Processors.orGuess(threads, count(RELATION_CORE), count(RELATION_PACKAGE));
  }

  private static int count(int relation) {
    long list = Win32.GET_LOGICAL_PROCESSOR_INFORMATION.address();
    try (Struct size = Struct.of(Integer.BYTES)) {
      // With no room, it only says how much it needs.
      Native.call(list, relation, 0, size.address());
      try (Struct records = Struct.of(Math.max(1, size.intAt(0)))) {
        if ((int) Native.call(list, relation, records.address(), size.address()) == 0) {
          return 0;
        }
        int count = 0;
        for (int at = 0; at < size.intAt(0); at += records.intAt(at + RECORD_SIZE)) {
          count++;
        }
        return count;
      }
    }
  }
}
