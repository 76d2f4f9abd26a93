package org.bytedeco.pytorch.extras;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.bytedeco.pytorch.extras.MalformedWeights.counts;
import static org.bytedeco.pytorch.extras.MalformedWeights.expect;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bytedeco.pytorch.Tensor;

/** The safetensors format: a length, a JSON header of that length, and the tensors' bytes. */
final class Safetensors {
  /** The format's own limit. */
  private static final long MOST_HEADER_BYTES = 100_000_000;

  private static final String METADATA = "__metadata__";

  private record Entry(String name, ElementType type, long[] shape, long begin, long end) {}

  private Safetensors() {}

  static Map<String, Tensor> read(FileChannel file) throws IOException {
    List<Entry> entries = new ArrayList<>();
    for (Map.Entry<?, ?> member : header(file).entrySet()) {
      if (!member.getKey().equals(METADATA)) {
        entries.add(entry((String) member.getKey(), member.getValue()));
      }
    }
    entries.sort(Comparator.comparingLong(Entry::begin).thenComparingLong(Entry::end));
    requireCover(entries, file.size() - file.position());
    Map<String, Tensor> tensors = new LinkedHashMap<>();
    try {
      for (Entry entry : entries) {
        tensors.put(
            entry.name,
            TensorBytes.create(entry.type, entry.shape, piece -> TensorBytes.fill(piece, file)));
      }
      return tensors;
    } catch (IOException | RuntimeException e) {
      tensors.values().forEach(Tensor::close);
      throw e;
    }
  }

  static void write(Map<String, Tensor> tensors, FileChannel file) throws IOException {
    // With the widest elements first, every tensor is aligned for readers that map the file.
    List<String> names = new ArrayList<>(tensors.keySet());
    names.sort(Comparator.comparingLong(name -> -tensors.get(name).element_size()));
    StringBuilder json = new StringBuilder("{\"" + METADATA + "\":{\"format\":\"pt\"}");
    long offset = 0;
    for (String name : names) {
      json.append(',').append(describe(name, tensors.get(name), offset));
      offset += tensors.get(name).nbytes();
    }
    byte[] header = json.append('}').toString().getBytes(UTF_8);
    byte[] padding = " ".repeat(Math.floorMod(-header.length, Long.BYTES)).getBytes(UTF_8);
    int length = header.length + padding.length;
    ByteBuffer start = ByteBuffer.allocate(Long.BYTES + length).order(LITTLE_ENDIAN);
    TensorBytes.drain(start.putLong(length).put(header).put(padding).flip(), file);
    for (String name : names) {
      TensorBytes.visit(tensors.get(name), piece -> TensorBytes.drain(piece, file));
    }
  }

  private static String describe(String name, Tensor tensor, long offset) {
    String type = ElementType.of(name, tensor).safetensors();
    if (type == null || name.equals(METADATA)) {
      throw new IllegalArgumentException(
          "Safetensors cannot hold %s, a %s tensor. Save to a .pt file instead."
              .formatted(name, tensor.scalar_type()));
    }
    return "%s:{\"dtype\":\"%s\",\"shape\":%s,\"data_offsets\":[%s,%s]}"
        .formatted(
            Json.quote(name),
            type,
            Arrays.toString(tensor.shape()),
            offset,
            offset + tensor.nbytes());
  }

  private static Map<?, ?> header(FileChannel file) throws IOException {
    ByteBuffer start = ByteBuffer.allocate(Long.BYTES + 1).order(LITTLE_ENDIAN);
    TensorBytes.fill(start, file.position(0));
    if (start.get(Long.BYTES) != '{') {
      throw new MalformedWeights(
          "it is neither safetensors nor a zip from torch.save. If it is from before PyTorch 1.6,"
              + " load and save it again in Python.");
    }
    long length = start.getLong(0);
    long most = Math.min(MOST_HEADER_BYTES, file.size() - Long.BYTES);
    if (length < 0 || length > most) {
      throw new MalformedWeights(
          "its header claims %s bytes, but can have at most %d. Copy or download it again.",
          Long.toUnsignedString(length), most);
    }
    ByteBuffer bytes = ByteBuffer.allocate((int) length);
    TensorBytes.fill(bytes, file.position(Long.BYTES));
    try {
      return (Map<?, ?>) Json.parse(UTF_8.newDecoder().decode(bytes.flip()).toString());
    } catch (CharacterCodingException e) {
      throw new MalformedWeights("its header is not UTF-8");
    }
  }

  private static Entry entry(String name, Object json) throws MalformedWeights {
    Map<?, ?> fields = expect(Map.class, json, "the description of " + name);
    String dtype = expect(String.class, fields.get("dtype"), "the dtype of " + name);
    ElementType type =
        ElementType.find(ElementType::safetensors, dtype)
            .orElseThrow(() -> new MalformedWeights("%s has the unknown dtype %s", name, dtype));
    long[] shape = counts(fields.get("shape"), "the shape of " + name);
    long[] offsets = counts(fields.get("data_offsets"), "the data_offsets of " + name);
    long bytes = type.bytesOf(name, shape);
    if (offsets.length != 2 || offsets[1] - offsets[0] != bytes) {
      throw new MalformedWeights(
          "%s needs %d bytes, but its data_offsets are %s", name, bytes, Arrays.toString(offsets));
    }
    return new Entry(name, type, shape, offsets[0], offsets[1]);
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
