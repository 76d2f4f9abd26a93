package org.sunda.internal.linux;

import java.io.ByteArrayOutputStream;
import org.sunda.internal.memory.Libc;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;

/** The functions of {@code <dlfcn.h>}. */
final class DynamicLoader {
  private static final int RTLD_LAZY = 0x1;
  private static final int RTLD_GLOBAL = 0x100;
  // A Dl_info.
  private static final long INFO_BYTES = 4 * Long.BYTES;

  private DynamicLoader() {}

  static boolean loadGlobally(String library) {
    long name = Libc.newString(library);
    try {
      return Native.call(Posix.DLOPEN.address(), name, RTLD_LAZY | RTLD_GLOBAL) != 0;
    } finally {
      Memory.free(name);
    }
  }

  /** Returns what the library that holds this address was opened as. */
  static byte[] pathAround(long address) {
    long info = Memory.malloc(INFO_BYTES);
    try {
      Native.call(Posix.DLADDR.address(), address, info);
      ByteArrayOutputStream path = new ByteArrayOutputStream();
      for (long at = Memory.getLong(info); Memory.getByte(at) != 0; at++) {
        path.write(Memory.getByte(at));
      }
      return path.toByteArray();
    } finally {
      Memory.free(info);
    }
  }

  static boolean hasLoaded(long address) {
    long info = Memory.malloc(INFO_BYTES);
    try {
      return (int) Native.call(Posix.DLADDR.address(), address, info) != 0;
    } finally {
      Memory.free(info);
    }
  }
}
