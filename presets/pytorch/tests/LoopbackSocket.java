import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;

/** A socket on a free port of 127.0.0.1. Left to itself, TCPStore listens on every interface. */
record LoopbackSocket(int descriptor, short port) {
  private static final int AF_INET = 2;
  private static final int SOCK_STREAM = 1;
  private static final int BACKLOG = 16;

  static LoopbackSocket open() {
    try (Arena arena = Arena.ofConfined()) {
      // Linux's sockaddr_in: the family, the port, the address and padding.
      MemorySegment address = arena.allocate(16, 4);
      address.set(JAVA_SHORT, 0, (short) AF_INET);
      address.asSlice(4).copyFrom(arena.allocateFrom(JAVA_BYTE, new byte[] {127, 0, 0, 1}));
      int size = (int) address.byteSize();
      int descriptor = Libc.call("socket", AF_INET, SOCK_STREAM, 0);
      Libc.call("bind", descriptor, address, size);
      Libc.call("listen", descriptor, BACKLOG);
      Libc.call("getsockname", descriptor, address, arena.allocateFrom(JAVA_INT, size));
      return new LoopbackSocket(
          descriptor, address.get(JAVA_SHORT.withOrder(ByteOrder.BIG_ENDIAN), 2));
    }
  }
}
