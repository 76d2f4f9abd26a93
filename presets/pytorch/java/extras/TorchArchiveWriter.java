package org.bytedeco.pytorch.extras;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.bytedeco.pytorch.Tensor;

/** Writes what {@link TorchArchive} reads. */
final class TorchArchiveWriter {
  /** {@code torch.load(mmap=True)} uses the bytes where they lie. */
  private static final int ALIGNMENT = 64;

  private static final int HEADER_BYTES = 30;
  private static final int ZIP64_FIELD_BYTES = 20;
  private static final long ZIP64_FROM = 0xFFFF_FFFFL;
  private static final int FIELD_HEADER_BYTES = 4;
  private static final short PADDING_FIELD = 'F' | 'B' << Byte.SIZE;

  /** So that the same tensors give the same file. */
  private static final LocalDateTime TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

  private interface Content {
    void visit(TensorBytes.Visitor visitor) throws IOException;
  }

  private final FileChannel file;
  private final ZipOutputStream zip;

  private TorchArchiveWriter(FileChannel file) {
    this.file = file;
    zip = new ZipOutputStream(Channels.newOutputStream(file));
  }

  static void write(Map<String, Tensor> tensors, FileChannel file) throws IOException {
    TorchArchiveWriter writer = new TorchArchiveWriter(file);
    writer.add("data.pkl", PickleWriter.write(tensors));
    writer.add("byteorder", "little".getBytes(UTF_8));
    int storage = 0;
    for (Tensor tensor : tensors.values()) {
      writer.add("data/" + storage++, tensor.nbytes(), each -> TensorBytes.visit(tensor, each));
    }
    writer.add("version", "3\n".getBytes(UTF_8));
    writer.zip.finish();
  }

  private void add(String name, byte[] bytes) throws IOException {
    add(name, bytes.length, visitor -> visitor.visit(ByteBuffer.wrap(bytes)));
  }

  private void add(String name, long size, Content content) throws IOException {
    CRC32 checksum = new CRC32();
    content.visit(checksum::update);
    ZipEntry entry = new ZipEntry("archive/" + name);
    entry.setMethod(ZipEntry.STORED);
    entry.setSize(size);
    entry.setCrc(checksum.getValue());
    entry.setTimeLocal(TIME);
    entry.setExtra(padding(entry));
    zip.putNextEntry(entry);
    WritableByteChannel output = Channels.newChannel(zip);
    content.visit(piece -> TensorBytes.drain(piece, output));
    zip.closeEntry();
  }

  private byte[] padding(ZipEntry entry) throws IOException {
    long start = file.position() + HEADER_BYTES + entry.getName().length() + FIELD_HEADER_BYTES;
    start += entry.getSize() >= ZIP64_FROM ? ZIP64_FIELD_BYTES : 0;
    int length = Math.floorMod(-start, ALIGNMENT);
    ByteBuffer field = ByteBuffer.allocate(FIELD_HEADER_BYTES + length).order(LITTLE_ENDIAN);
    return field.putShort(PADDING_FIELD).putShort((short) length).array();
  }
}
