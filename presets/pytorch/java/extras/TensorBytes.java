package org.bytedeco.pytorch.extras;

import static org.bytedeco.pytorch.global.torch.empty;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorImpl;
import org.bytedeco.pytorch.TensorOptions;
import org.bytedeco.pytorch.global.torch.Layout;
import org.bytedeco.pytorch.global.torch.ScalarType;

/** Moves a tensor's bytes to and from a file, in pieces, since a buffer holds under 2 GB. */
final class TensorBytes {
  private static final long PIECE = 16 << 20;

  interface Visitor {
    void visit(ByteBuffer piece) throws IOException;
  }

  interface WholeVisitor {
    void visit(Pointer memory, long size) throws IOException;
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

  static Tensor allocate(long size) {
    try (TensorOptions options = new TensorOptions(ScalarType.Byte)) {
      return empty(new long[] {size}, options, null);
    }
  }

  /** Has the visitor fill a contiguous tensor on the CPU. */
  static void overwrite(Tensor tensor, Visitor filler) throws IOException {
    visitMemory(tensor, (memory, size) -> visitPieces(memory, size, filler));
  }

  /** Visits the elements in row-major order, whatever the tensor's strides and device. */
  static void visit(Tensor tensor, Visitor visitor) throws IOException {
    visitWhole(tensor, (memory, size) -> visitPieces(memory, size, visitor));
  }

  /** The same, in one piece. */
  @SuppressWarnings("try")
  static void visitWhole(Tensor tensor, WholeVisitor visitor) throws IOException {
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

  static void visitPieces(Pointer memory, long size, Visitor visitor) throws IOException {
    for (long start = 0; start < size; start += PIECE) {
      BytePointer rest = new BytePointer(memory).capacity(size).getPointer(start);
      visitor.visit(rest.capacity(Math.min(PIECE, size - start)).asByteBuffer());
    }
  }

  private static void visitMemory(Tensor tensor, WholeVisitor visitor) throws IOException {
    // A pointer from data_ptr() would hold the memory past close(), until it is collected.
    try (TensorImpl contents = tensor.getIntrusivePtr()) {
      visitor.visit(contents.data(), tensor.nbytes());
    }
  }
}
