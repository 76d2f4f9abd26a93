package org.sunda.internal.windows;

import org.sunda.internal.memory.Libc;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;

/** The functions of Windows and of its C library, each looked up on first use. */
enum Win32 {
  CLOSE_HANDLE("CloseHandle"),
  CREATE_EVENT("CreateEventW"),
  CREATE_WAITABLE_TIMER("CreateWaitableTimerExW"),
  GET_ACTIVE_PROCESSOR_COUNT("GetActiveProcessorCount"),
  GET_CURRENT_THREAD_ID("GetCurrentThreadId"),
  GET_LOGICAL_PROCESSOR_INFORMATION("GetLogicalProcessorInformationEx"),
  GET_MODULE_HANDLE("GetModuleHandleW"),
  GET_PROCESS_HANDLE_COUNT("GetProcessHandleCount"),
  GET_PROCESS_MEMORY_INFO("K32GetProcessMemoryInfo"),
  GET_SYSTEM_TIME_PRECISE("GetSystemTimePreciseAsFileTime"),
  GLOBAL_MEMORY_STATUS("GlobalMemoryStatusEx"),
  HEAP_SET_INFORMATION("HeapSetInformation"),
  LOAD_LIBRARY("LoadLibraryW"),
  NT_QUERY_SYSTEM_INFORMATION("NtQuerySystemInformation"),
  QUERY_INFORMATION_JOB_OBJECT("QueryInformationJobObject"),
  SET_WAITABLE_TIMER("SetWaitableTimer"),
  SLEEP("Sleep"),
  VIRTUAL_QUERY("VirtualQuery"),
  WAIT_FOR_SINGLE_OBJECT("WaitForSingleObject"),
  ERRNO("_errno"),
  GET_OSFHANDLE("_get_osfhandle"),
  GETMAXSTDIO("_getmaxstdio"),
  HEAPMIN("_heapmin"),
  SETMAXSTDIO("_setmaxstdio"),
  SET_INVALID_PARAMETER_HANDLER("_set_thread_local_invalid_parameter_handler");

  /** The handle by which any process knows itself. */
  static final long THIS_PROCESS = -1;

  private final String symbol;
  private volatile long address;

  Win32(String symbol) {
    this.symbol = symbol;
  }

  long address() {
    long known = address;
    if (known == 0) {
      known = Libc.find(symbol);
      address = known;
    }
    return known;
  }

  /** Calls a function whose one parameter is UTF-16 text. */
  long callWith(String text) {
    char[] units = (text + '\0').toCharArray();
    long copy = Memory.malloc((long) units.length * Character.BYTES);
    try {
      Memory.write(copy, units, 0, units.length);
      return Native.call(address(), copy);
    } finally {
      Memory.free(copy);
    }
  }
}
