package org.bytedeco.pytorch.extras;

import static org.bytedeco.pytorch.global.torch.empty;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorImpl;
import org.bytedeco.pytorch.TensorOptions;
import org.bytedeco.pytorch.global.torch.Layout;

/** Moves a tensor's bytes to and from a file, in pieces, since a buffer holds under 2 GB. */
final class TensorBytes {
  private static final long PIECE = 16 << 20;

  interface Visitor {
    void visit(ByteBuffer piece) throws IOException;
  }

  private TensorBytes() {}

  static void requireDense(String name, Tensor tensor) {
    if (tensor == null || !tensor.defined() || tensor.is_meta()) {
      throw new IllegalArgumentException("Cannot save " + name + ", which has no data. Remove it.");
    }
    if (tensor.layout() != Layout.Strided) {
      throw new IllegalArgumentException("Cannot save " + name + ". Call to_dense() on it first.");
    }
  }

  /** Allocates a tensor, and has the visitor fill it. */
  static Tensor create(ElementType type, long[] shape, Visitor filler) throws IOException {
    Tensor tensor;
    try (TensorOptions options = new TensorOptions(type.scalar())) {
      tensor = empty(shape, options, null);
    }
    try {
      visitMemory(tensor, filler);
      return tensor;
    } catch (IOException | RuntimeException e) {
      tensor.close();
      throw e;
    }
  }

  /** Visits the elements in row-major order, whatever the tensor's strides and device. */
  @SuppressWarnings("try")
  static void visit(Tensor tensor, Visitor visitor) throws IOException {
    try (PointerScope scope = new PointerScope()) {
      visitMemory(tensor.detach().cpu().resolve_conj().resolve_neg().contiguous(), visitor);
    }
  }

  static void fill(ByteBuffer buffer, ReadableByteChannel channel) throws IOException {
    while (buffer.hasRemaining()) {
      if (channel.read(buffer) < 0) {
        throw new MalformedWeights("it ends too soon. Copy or download it again.");
      }
    }
  }

  static void drain(ByteBuffer buffer, WritableByteChannel channel) throws IOException {
    while (buffer.hasRemaining()) {
      channel.write(buffer);
    }
  }

  private static void visitMemory(Tensor tensor, Visitor visitor) throws IOException {
    long size = tensor.nbytes();
    // A pointer from data_ptr() would hold the memory past close(), until it is collected.
    try (TensorImpl contents = tensor.getIntrusivePtr()) {
      for (long start = 0; start < size; start += PIECE) {
        BytePointer rest = new BytePointer(contents.data()).capacity(size).getPointer(start);
        visitor.visit(rest.capacity(Math.min(PIECE, size - start)).asByteBuffer());
      }
    }
  }
}
