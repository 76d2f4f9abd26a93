package org.sunda.internal.upcall;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.atomic.AtomicLong;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.protocol.StreamCall;
import org.sunda.internal.protocol.StreamOrigin;

/** Holds nothing back, so that what Java and C++ write to one stream stays in order. */
final class OutputEnd extends StreamEnd {
  private final AtomicLong written = new AtomicLong();

  OutputEnd(OutputStream stream) {
    super(stream);
  }

  @Override
  long transfer(Object stream, int call, long address, long count) throws IOException {
    OutputStream out = (OutputStream) stream;
    if (call == StreamCall.FLUSH) {
      out.flush();
      return 1;
    }
    byte[] chunk = new byte[(int) Math.min(count, CHUNK)];
    for (long done = 0; done < count; done += chunk.length) {
      int length = (int) Math.min(count - done, chunk.length);
      Memory.read(address + done, chunk, 0, length);
      out.write(chunk, 0, length);
    }
    written.addAndGet(count);
    return count;
  }

  @Override
  long seek(Object stream, long offset, int origin) {
    if (stream.getClass() == FileOutputStream.class) {
      return seekIn(((FileOutputStream) stream).getChannel(), offset, origin);
    }
    return offset == 0 && origin == StreamOrigin.HERE ? written.get() : NOWHERE;
  }
}
