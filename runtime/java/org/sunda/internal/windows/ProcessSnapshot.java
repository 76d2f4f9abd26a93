package org.sunda.internal.windows;

import java.util.HashMap;
import java.util.Map;
import org.sunda.internal.memory.Native;

/** This process's entry in the system's list of them all. It is empty if that cannot be had. */
record ProcessSnapshot(long handles, Map<Long, Activity> threadsById) {
  private static final int SYSTEM_PROCESS_INFORMATION = 5;
  private static final int STATUS_INFO_LENGTH_MISMATCH = 0xC000_0004;
  private static final int FIRST_BYTES = 1 << 18;

  // In a process's entry.
  private static final int NEXT_ENTRY_OFFSET = 0;
  private static final int NUMBER_OF_THREADS = 4;
  private static final int PROCESS_ID = 80;
  private static final int HANDLE_COUNT = 96;
  private static final int FIRST_THREAD = 256;

  // In a thread's.
  private static final int KERNEL_TIME = 0;
  private static final int USER_TIME = 8;
  private static final int THREAD_ID = 48;
  private static final int THREAD_STATE = 68;
  private static final int THREAD_BYTES = 80;

  /** A thread's state, and the processor time that it has used. */
  record Activity(int state, long time) {}

  static ProcessSnapshot take() {
    for (int bytes = FIRST_BYTES; ; bytes *= 2) {
      try (Struct list = Struct.of(bytes)) {
        long query = Win32.NT_QUERY_SYSTEM_INFORMATION.address();
        int status = (int) Native.call(query, SYSTEM_PROCESS_INFORMATION, list.address(), bytes, 0);
        if (status != STATUS_INFO_LENGTH_MISMATCH) {
          return findIn(list);
        }
      }
    }
  }

  private static ProcessSnapshot findIn(Struct list) {
    long self = ProcessHandle.current().pid();
    int entry = 0;
    while (list.longAt(entry + PROCESS_ID) != self) {
      if (list.intAt(entry + NEXT_ENTRY_OFFSET) == 0) {
        return new ProcessSnapshot(0, Map.of());
      }
      entry += list.intAt(entry + NEXT_ENTRY_OFFSET);
    }
    Map<Long, Activity> threads = new HashMap<>();
    for (int i = 0; i < list.intAt(entry + NUMBER_OF_THREADS); i++) {
      int thread = entry + FIRST_THREAD + i * THREAD_BYTES;
      long time = list.longAt(thread + KERNEL_TIME) + list.longAt(thread + USER_TIME);
      threads.put(
          list.longAt(thread + THREAD_ID), new Activity(list.intAt(thread + THREAD_STATE), time));
    }
    return new ProcessSnapshot(list.intAt(entry + HANDLE_COUNT), threads);
  }
}
