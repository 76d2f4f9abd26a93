package org.bytedeco.pytorch.extras;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Gson's strict reader, with errors for a weights file. What a caller skips takes no memory. */
final class Json {
  /** Safetensors' own limit. */
  static final long MOST_BYTES = 100_000_000;

  private static final int COST_PER_BYTE = 16;

  interface Member {
    /** Must read or skip the value. */
    void read(Json json, String name) throws IOException;
  }

  private final JsonReader reader;

  private Json(byte[] text) {
    reader =
        new JsonReader(new InputStreamReader(new ByteArrayInputStream(text), UTF_8.newDecoder()));
    reader.setStrictness(Strictness.STRICT);
  }

  /** Takes a text from a file, and pays for all that will be made of it. */
  static byte[] bytes(FileChannel file, long length, Allowance allowance) throws IOException {
    allowance.grant(length);
    allowance.spend(length * COST_PER_BYTE);
    ByteBuffer text = ByteBuffer.allocate((int) length);
    TensorBytes.fill(text, file);
    return text.array();
  }

  /** Reads a text that is one object. */
  static void read(byte[] text, Member member) throws IOException {
    Json json = new Json(text);
    try {
      json.object("its JSON", member);
      json.require(JsonToken.END_DOCUMENT, "the end of its JSON");
    } catch (MalformedJsonException | EOFException e) {
      throw new MalformedWeights("its JSON is malformed at %.60s", json.reader.getPath());
    } catch (CharacterCodingException e) {
      throw new MalformedWeights("its JSON is not UTF-8");
    }
  }

  void object(String what, Member member) throws IOException {
    require(JsonToken.BEGIN_OBJECT, what);
    reader.beginObject();
    Set<String> names = new HashSet<>();
    while (reader.hasNext()) {
      String name = reader.nextName();
      if (!names.add(name)) {
        throw new MalformedWeights("%s has a second %s", what, name);
      }
      member.read(this, name);
    }
    reader.endObject();
  }

  String string(String what) throws IOException {
    require(JsonToken.STRING, what);
    return reader.nextString();
  }

  long[] counts(String what) throws IOException {
    require(JsonToken.BEGIN_ARRAY, what);
    reader.beginArray();
    List<Long> numbers = new ArrayList<>();
    while (reader.hasNext() && numbers.size() <= MalformedWeights.MOST_COUNTS) {
      require(JsonToken.NUMBER, what);
      numbers.add(wholeOrNull(reader.nextString()));
    }
    long[] counts = MalformedWeights.counts(numbers, what);
    reader.endArray();
    return counts;
  }

  void skip() throws IOException {
    reader.skipValue();
  }

  /** Gson's {@code nextLong} goes through a double, and may round. */
  private static Long wholeOrNull(String number) {
    try {
      return Long.valueOf(number);
    } catch (NumberFormatException e) {
      return null;
    }
  }

  private void require(JsonToken token, String what) throws IOException {
    if (reader.peek() != token) {
      throw new MalformedWeights("%s has the wrong type", what);
    }
  }
}
