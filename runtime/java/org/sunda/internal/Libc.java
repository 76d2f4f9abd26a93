package org.sunda.internal;

import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;

/** The C library's functions that the runtime calls, each looked up on first use. */
public enum Libc {
  MALLOC("malloc"),
  CALLOC("calloc"),
  REALLOC("realloc"),
  FREE("free"),
  DLSYM("dlsym"),
  GETEUID("geteuid"),
  PTHREAD_SELF("pthread_self"),
  USLEEP("usleep"),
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
    return Linker.nativeLinker().defaultLookup().find(symbol).orElse(MemorySegment.NULL).address();
  }
}
