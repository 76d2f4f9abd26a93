package org.bytedeco.pytorch.extras;

import java.net.Inet4Address;
import java.net.InetAddress;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.IntPointer;
import org.sunda.internal.memory.Libc;
import org.sunda.internal.memory.Native;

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
    // A sockaddr_in or a sockaddr_in6.
    try (BytePointer address = new BytePointer(isV4 ? 16 : 28);
        IntPointer yes = new IntPointer(new int[] {1})) {
      address
          .asByteBuffer()
          .order(ByteOrder.nativeOrder())
          .putShort((short) family)
          .order(ByteOrder.BIG_ENDIAN)
          .putShort((short) port)
          .put(isV4 ? 4 : 8, host.getAddress());
      int socket = libc("socket", family, SOCK_STREAM | SOCK_CLOEXEC, 0);
      if (libc("setsockopt", socket, SOL_SOCKET, SO_REUSEADDR, yes.address(), Integer.BYTES) < 0
          || libc("bind", socket, address.address(), address.capacity()) < 0
          || libc("listen", socket, BACKLOG) < 0) {
        libc("close", socket);
        throw new IllegalStateException(
            "Cannot listen on port %d of %s. Set MASTER_PORT to a free port."
                .formatted(port, host.getHostAddress()));
      }
      return socket;
    }
  }

  /** A function of fewer than five arguments ignores the rest. */
  private static int libc(String name, long... arguments) {
    long[] words = Arrays.copyOf(arguments, 5);
    return (int)
        Native.call(Libc.findOrZero(name), words[0], words[1], words[2], words[3], words[4]);
  }
}
