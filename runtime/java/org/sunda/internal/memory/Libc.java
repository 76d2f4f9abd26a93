package org.sunda.internal.memory;

import java.nio.charset.StandardCharsets;

/** The C library's functions that the runtime calls, each looked up on first use. */
public enum Libc {
  MALLOC("malloc"),
  CALLOC("calloc"),
  REALLOC("realloc"),
  FREE("free"),
  DLOPEN("dlopen"),
  DLSYM("dlsym"),
  PTHREAD_SELF("pthread_self"),
  USLEEP("usleep"),
  FCNTL("fcntl"),
  GETRLIMIT("getrlimit"),
  ERRNO_LOCATION("__errno_location"),
  MEMCHR("memchr"),
  MEMCMP("memcmp"),
  STRCAT("strcat"),
  STRCHR("strchr"),
  STRCMP("strcmp"),
  STRCOLL("strcoll"),
  STRCPY("strcpy"),
  STRCSPN("strcspn"),
  STRERROR("strerror"),
  STRLEN("strlen"),
  STRNCAT("strncat"),
  STRNCMP("strncmp"),
  STRNCPY("strncpy"),
  STRPBRK("strpbrk"),
  STRRCHR("strrchr"),
  STRSPN("strspn"),
  STRSTR("strstr"),
  STRTOK("strtok"),
  STRXFRM("strxfrm");

  private static final int RTLD_LAZY = 0x1;
  private static final int RTLD_GLOBAL = 0x100;

  private final String symbol;
  private volatile long address;

  Libc(String symbol) {
    this.symbol = symbol;
  }

  public long address() {
    long known = address;
    if (known == 0) {
      known = findOrZero(symbol);
      if (known == 0) {
        throw new UnsatisfiedLinkError("The C library has no function " + symbol);
      }
      address = known;
    }
    return known;
  }

  public static long findOrZero(String symbol) {
    return Native.BACKEND.findInLibc(symbol);
  }

  /** Returns a symbol of the program, or of any library that was loaded globally; or zero. */
  public static long findGlobal(String symbol) {
    long name = newString(symbol);
    try {
      return Native.call(DLSYM.address(), 0, name);
    } finally {
      Memory.free(name);
    }
  }

  /** Loads a library so that all later ones see its symbols, and returns whether it could. */
  public static boolean loadGlobally(String library) {
    long name = newString(library);
    try {
      return Native.call(DLOPEN.address(), name, RTLD_LAZY | RTLD_GLOBAL) != 0;
    } finally {
      Memory.free(name);
    }
  }

  static long newString(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    return Memory.putCString(Memory.malloc(bytes.length + 1L), bytes);
  }
}
