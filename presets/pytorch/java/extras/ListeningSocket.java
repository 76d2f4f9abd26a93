package org.bytedeco.pytorch.extras;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A Linux socket on one address. TCPStore has no authentication and would listen on every
 * interface, and Java's own sockets do not give out their descriptors.
 */
final class ListeningSocket {
  private static final int AF_INET = 2;
  private static final int AF_INET6 = 10;
  private static final int SOCK_STREAM = 1;
  private static final int SOCK_CLOEXEC = 0x80000;
  private static final int SOL_SOCKET = 1;
  private static final int SO_REUSEADDR = 2;
  private static final int BACKLOG = 4096;

  private ListeningSocket() {}

  /** Returns the descriptor, which the caller owns. */
  static int open(InetAddress host, int port) {
    boolean isV4 = host instanceof Inet4Address;
    int family = isV4 ? AF_INET : AF_INET6;
    try (Arena arena = Arena.ofConfined()) {
      // A sockaddr_in or a sockaddr_in6.
      MemorySegment address = arena.allocate(isV4 ? 16 : 28, Integer.BYTES);
      address.set(JAVA_SHORT, 0, (short) family);
      address.set(JAVA_SHORT.withOrder(ByteOrder.BIG_ENDIAN), 2, (short) port);
      address.asSlice(isV4 ? 4 : 8).copyFrom(MemorySegment.ofArray(host.getAddress()));
      MemorySegment yes = arena.allocateFrom(JAVA_INT, 1);
      int socket = libc("socket", family, SOCK_STREAM | SOCK_CLOEXEC, 0);
      if (libc("setsockopt", socket, SOL_SOCKET, SO_REUSEADDR, yes, Integer.BYTES) < 0
          || libc("bind", socket, address, (int) address.byteSize()) < 0
          || libc("listen", socket, BACKLOG) < 0) {
        libc("close", socket);
        throw new IllegalStateException(
            "Cannot listen on port %d of %s. Set MASTER_PORT to a free port."
                .formatted(port, host.getHostAddress()));
      }
      return socket;
    }
  }

  @SuppressWarnings("restricted")
  private static int libc(String name, Object... arguments) {
    MemoryLayout[] layouts =
        Arrays.stream(arguments)
            .map(argument -> argument instanceof Integer ? JAVA_INT : ADDRESS)
            .toArray(MemoryLayout[]::new);
    Linker linker = Linker.nativeLinker();
    MethodHandle function =
        linker.downcallHandle(
            linker.defaultLookup().findOrThrow(name), FunctionDescriptor.of(JAVA_INT, layouts));
    try {
      return (int) function.invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new IllegalStateException("Cannot call " + name, e);
    }
  }
}
