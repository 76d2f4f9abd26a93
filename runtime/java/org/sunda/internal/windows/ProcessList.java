package org.sunda.internal.windows;

import org.sunda.internal.memory.Native;

/** The system's list of all processes and their threads. It takes a millisecond to fetch. */
final class ProcessList {
  private static final int PROCESSES = 5;
  private static final int STATUS_INFO_LENGTH_MISMATCH = 0xC000_0004;
  private static final int FIRST_BYTES = 1 << 18;
  private static final long THIS_PROCESS = ProcessHandle.current().pid();

  // SYSTEM_PROCESS_INFORMATION.
  private static final int NEXT_ENTRY_OFFSET = 0;
  private static final int NUMBER_OF_THREADS = 4;
  private static final int PROCESS_ID = 80;
  private static final int FIRST_THREAD = 256;

  // SYSTEM_THREAD_INFORMATION.
  private static final int KERNEL_TIME = 0;
  private static final int USER_TIME = 8;
  private static final int THREAD_ID = 48;
  private static final int THREAD_STATE = 68;
  private static final int THREAD_BYTES = 80;

  /** A thread's state, and the processor time that it has used. */
  record Activity(int state, long time) {}

  private ProcessList() {}

  /** Returns null if this process has no such thread. */
  static Activity activityOf(long threadId) {
    try (Struct list = fetch()) {
      int entry = 0;
      while (list.longAt(entry + PROCESS_ID) != THIS_PROCESS) {
        if (list.intAt(entry + NEXT_ENTRY_OFFSET) == 0) {
          return null;
        }
        entry += list.intAt(entry + NEXT_ENTRY_OFFSET);
      }
      for (int i = 0; i < list.intAt(entry + NUMBER_OF_THREADS); i++) {
        int thread = entry + FIRST_THREAD + i * THREAD_BYTES;
        if (list.longAt(thread + THREAD_ID) == threadId) {
          long time = list.longAt(thread + KERNEL_TIME) + list.longAt(thread + USER_TIME);
          return new Activity(list.intAt(thread + THREAD_STATE), time);
        }
      }
      return null;
    }
  }

  /** A list that the system refuses is all zeros, and so empty. */
  private static Struct fetch() {
    long query = Win32.NT_QUERY_SYSTEM_INFORMATION.address();
    for (int bytes = FIRST_BYTES; ; bytes *= 2) {
      Struct list = Struct.of(bytes);
      if ((int) Native.call(query, PROCESSES, list.address(), bytes, 0)
          != STATUS_INFO_LENGTH_MISMATCH) {
        return list;
      }
      list.close();
    }
  }
}
