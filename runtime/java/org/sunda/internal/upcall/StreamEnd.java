package org.sunda.internal.upcall;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.nio.channels.FileChannel;
import org.sunda.internal.bridge.Callee;
import org.sunda.internal.bridge.Deferred;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.protocol.FrameStruct;
import org.sunda.internal.protocol.StreamCall;
import org.sunda.internal.protocol.StreamOrigin;

/** The Java half of a C++ stream, which answers each {@link StreamCall}. */
abstract class StreamEnd implements Callee {
  /** The most bytes that are copied at once. */
  static final int CHUNK = 1 << 16;

  /** What {@link #seek} gives for a place that the stream cannot go to. */
  static final long NOWHERE = -1;

  private final WeakReference<Object> stream;

  StreamEnd(Object stream) {
    this.stream = new WeakReference<>(stream);
  }

  abstract long transfer(Object stream, int call, long address, long count) throws IOException;

  /** Returns the new position, or {@link #NOWHERE}. */
  abstract long seek(Object stream, long offset, int origin) throws IOException;

  /** Comes before each call that is given the stream. */
  void startCall() {}

  /** {@code twin} is the address of the C++ stream. */
  void endCall(long twin) {}

  /** Returns null once it has been collected. */
  final Object stream() {
    return stream.get();
  }

  @Override
  public final long invoke(Object target, long call, long frame) {
    Object open = stream();
    if (open == null) {
      // A destructor often flushes, which loses nothing that C++ has.
      if (call == StreamCall.FLUSH) {
        return 1;
      }
      throw new IllegalStateException(
          "C++ used a Java stream that has been collected. Keep a reference to the stream for as"
              + " long as C++ may use it, or close what has it first.");
    }
    long first = Memory.getLong(FrameStruct.arguments(frame));
    long second = Memory.getLong(FrameStruct.arguments(frame) + Long.BYTES);
    Throwable earlier = Deferred.setAside();
    try {
      return call == StreamCall.SEEK
          ? seek(open, first, (int) second) + 1
          : transfer(open, (int) call, first, second);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      Deferred.restore(earlier);
    }
  }

  @Override
  public final String className() {
    return "stream";
  }

  /** Returns the position that a seek means, which may be negative. */
  static long positionFor(long offset, int origin, long here, long size) {
    return offset + (origin == StreamOrigin.START ? 0 : origin == StreamOrigin.HERE ? here : size);
  }

  static long seekIn(FileChannel file, long offset, int origin) {
    // An interrupt would make the channel close the stream.
    boolean isInterrupted = Thread.interrupted();
    try {
      long position = positionFor(offset, origin, file.position(), file.size());
      return position < 0 ? NOWHERE : file.position(position).position();
    } catch (IOException isPipe) {
      return NOWHERE;
    } finally {
      if (isInterrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
