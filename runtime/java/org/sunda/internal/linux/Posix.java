package org.sunda.internal.linux;

import org.sunda.internal.memory.Libc;

/** The C library's functions that Windows lacks, each looked up on first use. */
enum Posix {
  DLOPEN("dlopen"),
  DLADDR("dladdr"),
  PTHREAD_SELF("pthread_self"),
  USLEEP("usleep"),
  FCNTL("fcntl"),
  GETRLIMIT("getrlimit"),
  ERRNO_LOCATION("__errno_location");

  private final String symbol;
  private volatile long address;

  Posix(String symbol) {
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
}
