package org.bytedeco.pytorch.extras;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.util.zip.CRC32;
import org.bytedeco.pytorch.Tensor;

/**
 * The memory of one or more tensors, still in its file.
 *
 * @param crc 0 if there is none, which Python also writes if it is told to skip checksums
 */
record StoredBytes(String name, long size, long crc, Opener opener) {
  private static final int BUFFER_BYTES = 1 << 16;

  interface Opener {
    ReadableByteChannel openAt(long position) throws IOException;
  }

  /** Fills a tensor of bytes from this position on. Only the whole has a checksum. */
  void read(long start, Tensor memory) throws IOException {
    boolean isChecked = crc != 0 && memory.nbytes() == size;
    CRC32 checksum = new CRC32();
    try (ReadableByteChannel input = opener.openAt(start)) {
      TensorBytes.overwrite(
          memory,
          piece -> {
            TensorBytes.fill(piece, input);
            if (isChecked) {
              checksum.update(piece.flip());
            }
          });
    }
    if (isChecked && checksum.getValue() != crc) {
      throw damaged();
    }
  }

  /** Returns the whole, which must be small enough for an array. */
  byte[] readArray() throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(size));
    scan(bytes);
    return bytes.array();
  }

  /** Compares with the checksum, and keeps nothing. */
  void verify() throws IOException {
    if (crc != 0) {
      scan(ByteBuffer.allocate((int) Math.min(size, BUFFER_BYTES)));
    }
  }

  private void scan(ByteBuffer buffer) throws IOException {
    CRC32 checksum = new CRC32();
    try (ReadableByteChannel input = opener.openAt(0)) {
      for (long left = size; left > 0; left -= buffer.limit()) {
        TensorBytes.fill(buffer.clear().limit((int) Math.min(left, buffer.capacity())), input);
        checksum.update(buffer.flip());
      }
    }
    if (crc != 0 && checksum.getValue() != crc) {
      throw damaged();
    }
  }

  private MalformedWeights damaged() {
    return new MalformedWeights("%s fails its checksum. Copy or download it again.", name);
  }
}
