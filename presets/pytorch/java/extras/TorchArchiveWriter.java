package org.bytedeco.pytorch.extras;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.Map;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.PyTorchStreamWriter;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.lambda.ArchiveWriterLambda;

/** Writes what {@link TorchArchive} reads, with the zip writer of {@code torch.save}. */
@SuppressWarnings("try")
final class TorchArchiveWriter {
  private final FileChannel file;
  private IOException failure;

  private TorchArchiveWriter(FileChannel file) {
    this.file = file;
  }

  static void write(Map<String, Tensor> tensors, FileChannel file) throws IOException {
    byte[] pickle = PickleWriter.write(tensors);
    TorchArchiveWriter output = new TorchArchiveWriter(file);
    try (PointerScope scope = new PointerScope()) {
      PyTorchStreamWriter zip = new PyTorchStreamWriter((ArchiveWriterLambda) output::append);
      add(zip, "data.pkl", pickle);
      add(zip, "byteorder", "little".getBytes(UTF_8));
      int storage = 0;
      for (Tensor tensor : tensors.values()) {
        String name = "data/" + storage++;
        TensorBytes.visitWhole(tensor, (memory, size) -> zip.writeRecord(name, memory, size));
      }
      zip.writeEndOfFile();
    }
    if (output.failure != null) {
      throw output.failure;
    }
  }

  private static void add(PyTorchStreamWriter zip, String name, byte[] bytes) {
    zip.writeRecord(name, new BytePointer(bytes), bytes.length);
  }

  /** libtorch is never told of a failure, as its destructor would throw and end the process. */
  private long append(Pointer memory, long size) {
    try {
      if (failure == null) {
        TensorBytes.visitPieces(memory, size, piece -> TensorBytes.drain(piece, file));
      }
    } catch (IOException e) {
      failure = e;
    }
    return size;
  }
}
