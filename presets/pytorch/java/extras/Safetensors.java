package org.bytedeco.pytorch.extras;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.bytedeco.pytorch.extras.MalformedWeights.expect;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The safetensors format: a length, a JSON header of that length, and the tensors' bytes. */
final class Safetensors {
  static final String METADATA = "__metadata__";

  private record Entry(String name, ElementType type, long[] shape, long begin, long end) {}

  /** Reads on from the file's position, and leaves the file open. */
  private record Lent(FileChannel file) implements ReadableByteChannel {
    @Override
    public int read(ByteBuffer buffer) throws IOException {
      return file.read(buffer);
    }

    @Override
    public boolean isOpen() {
      return file.isOpen();
    }

    @Override
    public void close() {}
  }

  private Safetensors() {}

  static Map<Object, Object> readTree(FileChannel file, Allowance allowance) throws IOException {
    List<Entry> entries = new ArrayList<>();
    Json.read(
        header(file, allowance),
        (json, name) -> {
          if (name.equals(METADATA)) {
            json.skip();
          } else {
            entries.add(entry(name, json));
          }
        });
    entries.sort(Comparator.comparingLong(Entry::begin).thenComparingLong(Entry::end));
    long data = file.position();
    requireCover(entries, file.size() - data);
    Map<Object, Object> tensors = new LinkedHashMap<>();
    for (Entry entry : entries) {
      StoredBytes.Opener opener = start -> new Lent(file.position(data + entry.begin + start));
      StoredBytes bytes = new StoredBytes(entry.name, entry.end - entry.begin, 0, opener);
      tensors.put(entry.name, new StoredTensor(bytes, entry.type, entry.shape));
    }
    return tensors;
  }

  private static byte[] header(FileChannel file, Allowance allowance) throws IOException {
    ByteBuffer start = ByteBuffer.allocate(Long.BYTES + 1).order(LITTLE_ENDIAN);
    TensorBytes.fill(start, file.position(0));
    if (start.get(Long.BYTES) != '{') {
      throw new MalformedWeights(
          "it is neither safetensors nor a zip from torch.save. If it is from before PyTorch 1.6,"
              + " load and save it again in Python.");
    }
    long length = start.getLong(0);
    long most = Math.min(Json.MOST_BYTES, file.size() - Long.BYTES);
    if (length < 0 || length > most) {
      throw new MalformedWeights(
          "its header claims %s bytes, but can have at most %d. Copy or download it again.",
          Long.toUnsignedString(length), most);
    }
    return Json.bytes(file.position(Long.BYTES), length, allowance);
  }

  private static Entry entry(String name, Json description) throws IOException {
    Map<String, Object> fields = new HashMap<>();
    description.object(
        "the description of " + name,
        (json, field) -> {
          switch (field) {
            case "dtype" -> fields.put(field, json.string("the dtype of " + name));
            case "shape", "data_offsets" ->
                fields.put(field, json.counts("the " + field + " of " + name));
            default -> json.skip();
          }
        });
    String dtype = expect(String.class, fields.get("dtype"), "the dtype of " + name);
    ElementType type =
        ElementType.find(ElementType::safetensors, dtype)
            .orElseThrow(() -> new MalformedWeights("%s has the unknown dtype %s", name, dtype));
    long[] shape =
        packed(name, type, expect(long[].class, fields.get("shape"), "the shape of " + name));
    long[] offsets =
        expect(long[].class, fields.get("data_offsets"), "the data_offsets of " + name);
    long bytes = type.bytesOf(name, shape);
    if (offsets.length != 2 || offsets[1] - offsets[0] != bytes) {
      throw new MalformedWeights(
          "%s needs %d bytes, but its data_offsets are %s", name, bytes, Arrays.toString(offsets));
    }
    return new Entry(name, type, shape, offsets[0], offsets[1]);
  }

  /**
   * The format counts numbers of 4 or 6 bits, and a tensor counts the bytes that hold them. If the
   * rows do not end with a byte, they become one row.
   */
  private static long[] packed(String name, ElementType type, long[] shape)
      throws MalformedWeights {
    if (type.bits() >= Byte.SIZE) {
      return shape;
    }
    long numbers = type.bytesOf(name, shape);
    boolean keepsRows = shape.length > 0 && fillsBytes(shape[shape.length - 1], type);
    if (!fillsBytes(numbers, type)) {
      throw new MalformedWeights("%s ends inside a byte", name);
    }
    long[] packed = keepsRows ? shape.clone() : new long[] {numbers};
    long row = packed[packed.length - 1];
    packed[packed.length - 1] =
        row / Byte.SIZE * type.bits() + row % Byte.SIZE * type.bits() / Byte.SIZE;
    return packed;
  }

  private static boolean fillsBytes(long numbers, ElementType type) {
    return numbers % Byte.SIZE * type.bits() % Byte.SIZE == 0;
  }

  /** Each byte belongs to one tensor, so loading allocates no more than the file's size. */
  private static void requireCover(List<Entry> entries, long size) throws MalformedWeights {
    long end = 0;
    for (Entry entry : entries) {
      if (entry.begin != end) {
        throw new MalformedWeights(
            entry.begin < end ? "%s overlaps another tensor" : "there is a gap before %s",
            entry.name);
      }
      end = entry.end;
    }
    if (end != size) {
      throw new MalformedWeights(
          "its tensors need %d bytes, but it has %d. Copy or download it again.", end, size);
    }
  }
}
