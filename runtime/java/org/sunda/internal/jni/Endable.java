package org.sunda.internal.jni;

import java.lang.ref.WeakReference;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The attachment of buffers that can be ended. Without the foreign function API a buffer asks
 * nobody before a read, so each one that the program was given is emptied.
 */
final class Endable {
  private static final int FIRST_SWEEP = 16;

  final Object attachment;
  private final List<WeakReference<Buffer>> buffers = new ArrayList<>();
  private int nextSweep = FIRST_SWEEP;
  private volatile boolean hasEnded;

  Endable(Object attachment) {
    this.attachment = attachment;
  }

  boolean hasEnded() {
    return hasEnded;
  }

  synchronized void add(Buffer buffer) {
    if (buffers.size() >= nextSweep) {
      buffers.removeIf(each -> each.refersTo(null));
      nextSweep = Math.max(FIRST_SWEEP, 2 * buffers.size());
    }
    buffers.add(new WeakReference<>(buffer));
  }

  synchronized void end(Consumer<Buffer> empty) {
    hasEnded = true;
    for (WeakReference<Buffer> each : buffers) {
      Buffer buffer = each.get();
      if (buffer != null) {
        empty.accept(buffer);
      }
    }
  }
}
