package org.sunda.internal.windows;

import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;

/** Memory as Windows reports it. Each size is in bytes, and 0 where it cannot be read. */
final class VirtualMemory {
  // PROCESS_MEMORY_COUNTERS.
  private static final int COUNTERS_BYTES = 72;
  private static final int PAGEFILE_USAGE = 56;

  // MEMORYSTATUSEX.
  private static final int STATUS_BYTES = 64;
  private static final int TOTAL_PHYS = 8;
  private static final int AVAIL_PHYS = 16;

  // JOBOBJECT_EXTENDED_LIMIT_INFORMATION.
  private static final int EXTENDED_LIMITS = 9;
  private static final int LIMITS_BYTES = 144;
  private static final int LIMIT_FLAGS = 16;
  private static final int PROCESS_MEMORY_LIMIT = 112;
  private static final int JOB_MEMORY_LIMIT = 120;
  private static final int HAS_PROCESS_LIMIT = 0x100;
  private static final int HAS_JOB_LIMIT = 0x200;

  // MEMORY_BASIC_INFORMATION.
  private static final int REGION_BYTES = 48;
  private static final int TYPE = 40;
  private static final int MEM_IMAGE = 0x100_0000;

  private static final int HEAP_OPTIMIZE_RESOURCES = 3;

  private VirtualMemory() {}

  /**
   * Returns this process's private memory, touched or not. That is what runs out, and what a job
   * limits. The working set would miss what is paged out.
   */
  static long committed() {
    try (Struct counters = Struct.of(COUNTERS_BYTES)) {
      Native.call(
          Win32.GET_PROCESS_MEMORY_INFO.address(),
          Win32.THIS_PROCESS,
          counters.address(),
          counters.bytes());
      return counters.longAt(PAGEFILE_USAGE);
    }
  }

  static long total() {
    return ofMachine(TOTAL_PHYS);
  }

  static long available() {
    return ofMachine(AVAIL_PHYS);
  }

  private static long ofMachine(int figure) {
    try (Struct status = Struct.of(STATUS_BYTES)) {
      Memory.putInt(status.address(), status.bytes());
      Native.call(Win32.GLOBAL_MEMORY_STATUS.address(), status.address());
      return status.longAt(figure);
    }
  }

  /** A container is a job, and a null handle stands for the one that this process is in. */
  static long limit() {
    try (Struct job = Struct.of(LIMITS_BYTES)) {
      Native.call(
          Win32.QUERY_INFORMATION_JOB_OBJECT.address(),
          0,
          EXTENDED_LIMITS,
          job.address(),
          job.bytes(),
          0);
      long limit = total();
      if ((job.intAt(LIMIT_FLAGS) & HAS_PROCESS_LIMIT) != 0) {
        limit = Math.min(limit, job.longAt(PROCESS_MEMORY_LIMIT));
      }
      if ((job.intAt(LIMIT_FLAGS) & HAS_JOB_LIMIT) != 0) {
        limit = Math.min(limit, job.longAt(JOB_MEMORY_LIMIT));
      }
      return limit;
    }
  }

  /** The first call empties the caches of small blocks, and the second gives back what is free. */
  static boolean trimHeaps() {
    try (Struct request = Struct.of(2 * Integer.BYTES)) {
      // Its version. No flags follow.
      Memory.putInt(request.address(), 1);
      Native.call(
          Win32.HEAP_SET_INFORMATION.address(),
          0,
          HEAP_OPTIMIZE_RESOURCES,
          request.address(),
          request.bytes());
    }
    return (int) Native.call(Win32.HEAPMIN.address()) == 0;
  }

  static boolean isInImage(long address) {
    try (Struct region = Struct.of(REGION_BYTES)) {
      Native.call(Win32.VIRTUAL_QUERY.address(), address, region.address(), region.bytes());
      return region.intAt(TYPE) == MEM_IMAGE;
    }
  }
}
