package org.bytedeco.pytorch.extras;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.bytedeco.pytorch.Tensor;

/** Writes what {@link Safetensors} reads. */
final class SafetensorsWriter {
  private SafetensorsWriter() {}

  static void write(Map<String, Tensor> tensors, FileChannel file) throws IOException {
    // With the widest elements first, every tensor is aligned for readers that map the file.
    List<String> names = new ArrayList<>(tensors.keySet());
    names.sort(Comparator.comparingLong(name -> -tensors.get(name).element_size()));
    StringWriter text = new StringWriter();
    try (JsonWriter json = new JsonWriter(text)) {
      json.beginObject();
      json.name(Safetensors.METADATA).beginObject().name("format").value("pt").endObject();
      long offset = 0;
      for (String name : names) {
        describe(json, name, tensors.get(name), offset);
        offset += tensors.get(name).nbytes();
      }
      json.endObject();
    }
    byte[] header = text.toString().getBytes(UTF_8);
    byte[] padding = " ".repeat(Math.floorMod(-header.length, Long.BYTES)).getBytes(UTF_8);
    int length = header.length + padding.length;
    ByteBuffer start = ByteBuffer.allocate(Long.BYTES + length).order(LITTLE_ENDIAN);
    TensorBytes.drain(start.putLong(length).put(header).put(padding).flip(), file);
    for (String name : names) {
      TensorBytes.visit(tensors.get(name), piece -> TensorBytes.drain(piece, file));
    }
  }

  private static void describe(JsonWriter json, String name, Tensor tensor, long offset)
      throws IOException {
    ElementType type = ElementType.of(name, tensor);
    long[] shape = tensor.shape();
    boolean isPacked = type.bits() < Byte.SIZE;
    if (type.safetensors() == null
        || name.equals(Safetensors.METADATA)
        || (isPacked && shape.length == 0)) {
      throw new IllegalArgumentException(
          "Safetensors cannot hold %s, a %s tensor. Save to a .pt file instead."
              .formatted(name, tensor.scalar_type()));
    }
    if (isPacked) {
      shape[shape.length - 1] *= Byte.SIZE / type.bits();
    }
    json.name(name).beginObject().name("dtype").value(type.safetensors());
    numbers(json.name("shape"), shape);
    numbers(json.name("data_offsets"), offset, offset + tensor.nbytes());
    json.endObject();
  }

  private static void numbers(JsonWriter json, long... numbers) throws IOException {
    json.beginArray();
    for (long number : numbers) {
      json.value(number);
    }
    json.endArray();
  }
}
