package org.sunda.internal.memory;

import java.nio.charset.StandardCharsets;
import org.sunda.internal.platform.Host;

/** The functions of standard C that the runtime calls, each looked up on first use. */
public enum Libc {
  MALLOC("malloc"),
  CALLOC("calloc"),
  REALLOC("realloc"),
  FREE("free"),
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
      known = find(symbol);
      address = known;
    }
    return known;
  }

  public static long find(String symbol) {
    long found = findOrZero(symbol);
    if (found == 0) {
      throw new UnsatisfiedLinkError("The C library has no function " + symbol);
    }
    return found;
  }

  public static long findOrZero(String symbol) {
    return Host.SYSTEM.findGlobal(symbol);
  }

  /** Returns a copy in UTF-8, from {@code malloc}. */
  public static long newString(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    return Memory.putCString(Memory.malloc(bytes.length + 1L), bytes);
  }
}
