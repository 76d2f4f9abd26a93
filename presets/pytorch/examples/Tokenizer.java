import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.reflect.TypeToken;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** GPT-2's byte-level byte-pair encoding. */
final class Tokenizer {
  private static final String END = "<|endoftext|>";
  private static final Pattern WORD =
      Pattern.compile(
          "'(?:[stmd]|re|ve|ll)| ?\\p{L}+| ?\\p{N}+| ?[^\\s\\p{L}\\p{N}]+|\\s+(?!\\S)|\\s+",
          Pattern.UNICODE_CHARACTER_CLASS);

  /** The files spell each byte as the character at its index here. */
  private static final String LETTERS = letters();

  private final Map<String, Long> ids;
  private final Map<Long, String> pieces = new HashMap<>();
  private final Map<String, Integer> mergeRanks = new HashMap<>();

  Tokenizer(Path folder) throws IOException {
    String vocabulary = Files.readString(folder.resolve("vocab.json"));
    ids = new Gson().fromJson(vocabulary, new TypeToken<Map<String, Long>>() {});
    ids.forEach((piece, id) -> pieces.put(id, piece));
    for (String pair : Files.readAllLines(folder.resolve("merges.txt"))) {
      mergeRanks.putIfAbsent(pair, mergeRanks.size());
    }
  }

  long endOfText() {
    return id(END);
  }

  long[] encode(String text) {
    List<String> all = new ArrayList<>();
    for (String part : text.split(Pattern.quote(END), -1)) {
      WORD.matcher(part).results().forEach(word -> all.addAll(merge(word.group())));
      all.add(END);
    }
    all.remove(all.size() - 1);
    return all.stream().mapToLong(this::id).toArray();
  }

  String decode(long... tokens) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (long token : tokens) {
      pieces.get(token).chars().map(LETTERS::indexOf).forEach(bytes::write);
    }
    return bytes.toString(UTF_8);
  }

  /** Starts from bytes, and joins the pair of lowest rank until no pair has one. */
  private List<String> merge(String word) {
    List<String> parts = new ArrayList<>();
    for (byte each : word.getBytes(UTF_8)) {
      parts.add(String.valueOf(LETTERS.charAt(Byte.toUnsignedInt(each))));
    }
    while (true) {
      int best = -1;
      int bestRank = Integer.MAX_VALUE;
      for (int i = 0; i + 1 < parts.size(); i++) {
        int rank = mergeRanks.getOrDefault(parts.get(i) + " " + parts.get(i + 1), bestRank);
        if (rank < bestRank) {
          best = i;
          bestRank = rank;
        }
      }
      if (best < 0) {
        return parts;
      }
      parts.set(best, parts.get(best) + parts.remove(best + 1));
    }
  }

  private long id(String piece) {
    if (!ids.containsKey(piece)) {
      throw new IllegalArgumentException("vocab.json lacks " + piece + ". Use a GPT-2 model's.");
    }
    return ids.get(piece);
  }

  /** A visible Latin-1 character stands for itself, and the rest follow on from 256. */
  private static String letters() {
    StringBuilder letters = new StringBuilder();
    char spare = 256;
    for (char c = 0; c < 256; c++) {
      boolean isVisible = (c > ' ' && c <= '~') || (c > 0xA0 && c != 0xAD);
      letters.append(isVisible ? c : spare++);
    }
    return letters.toString();
  }
}
