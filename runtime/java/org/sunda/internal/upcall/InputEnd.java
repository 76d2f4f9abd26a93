package org.sunda.internal.upcall;

import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.util.concurrent.locks.ReentrantLock;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;
import org.sunda.internal.protocol.StreamCall;
import org.sunda.internal.protocol.StreamOrigin;

/**
 * Reads ahead only as far as it can go back. At the end of a call, the Java stream is then just
 * past what C++ has used. Any other stream is read a byte at a time, and a byte that C++ has only
 * looked at waits in the C++ stream for its next read.
 */
final class InputEnd extends StreamEnd {
  private final long dropUnread;
  private final boolean isSeekable;
  // Held for each call that is given the stream, since C++'s buffer serves one thread.
  private final ReentrantLock inCall = new ReentrantLock();
  private byte[] block = new byte[1];
  // How many bytes of the block can go back to the stream.
  private volatile int returnable;
  private long position;

  /** {@code dropUnread} is the thunk of that name. */
  InputEnd(InputStream stream, long dropUnread) {
    super(stream);
    this.dropUnread = dropUnread;
    isSeekable = isSeekable(stream);
  }

  /** A subclass may count or change what it reads, and a device may only pretend to seek. */
  private static boolean isSeekable(InputStream stream) {
    if (stream.getClass() != FileInputStream.class) {
      return stream.getClass() == ByteArrayInputStream.class;
    }
    FileChannel file = ((FileInputStream) stream).getChannel();
    long here = seekIn(file, 0, StreamOrigin.HERE);
    long size = seekIn(file, 0, StreamOrigin.END);
    return here != NOWHERE && seekIn(file, here, StreamOrigin.START) == here && size > 0;
  }

  @Override
  void startCall() {
    inCall.lock();
  }

  @Override
  void endCall(long twin) {
    try {
      int read = returnable;
      returnable = 0;
      int unused = read == 0 ? 0 : (int) Native.call(dropUnread, twin, read);
      if (unused > 0) {
        giveBack((InputStream) stream(), read, unused);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      inCall.unlock();
    }
  }

  private void giveBack(InputStream in, int read, int unused) throws IOException {
    position -= unused;
    if (isSeekable) {
      seek(in, -unused, StreamOrigin.HERE);
    } else if (in instanceof PushbackInputStream pushback) {
      pushback.unread(block, read - unused, unused);
    } else {
      in.reset();
      in.skipNBytes(read - unused);
    }
  }

  @Override
  long transfer(Object stream, int call, long address, long count) throws IOException {
    InputStream in = (InputStream) stream;
    returnable = 0;
    long done = call == StreamCall.FILL ? fill(in, address, (int) count) : read(in, address, count);
    position += done;
    return done;
  }

  private int fill(InputStream in, long address, int capacity) throws IOException {
    // A stream that C++ has stored is read where no endCall follows.
    boolean isInCall = inCall.isHeldByCurrentThread();
    boolean readsAhead = isInCall && (isSeekable || in.markSupported());
    int count = 0;
    if (readsAhead) {
      block = block.length < capacity ? new byte[capacity] : block;
      if (!isSeekable) {
        in.mark(capacity);
      }
      count = in.read(block, 0, capacity);
    }
    count = count == 0 ? in.readNBytes(block, 0, 1) : Math.max(count, 0);
    Memory.write(address, block, 0, count);
    returnable = readsAhead || (isInCall && in instanceof PushbackInputStream) ? count : 0;
    return count;
  }

  private static long read(InputStream in, long address, long count) throws IOException {
    byte[] chunk = new byte[(int) Math.min(count, CHUNK)];
    long done = 0;
    while (done < count) {
      int wanted = (int) Math.min(count - done, chunk.length);
      int length = in.readNBytes(chunk, 0, wanted);
      Memory.write(address + done, chunk, 0, length);
      done += length;
      if (length < wanted) {
        break;
      }
    }
    return done;
  }

  @Override
  long seek(Object stream, long offset, int origin) {
    if (!isSeekable) {
      return offset == 0 && origin == StreamOrigin.HERE ? position : NOWHERE;
    }
    if (stream instanceof FileInputStream file) {
      return seekIn(file.getChannel(), offset, origin);
    }
    // The mark is as far back as such a stream can go, so that is its start.
    ByteArrayInputStream bytes = (ByteArrayInputStream) stream;
    int left = bytes.available();
    bytes.reset();
    int size = bytes.available();
    long wanted = positionFor(offset, origin, size - left, size);
    boolean isInside = wanted >= 0 && wanted <= size;
    long there = bytes.skip(isInside ? wanted : size - left);
    return isInside ? there : NOWHERE;
  }
}
