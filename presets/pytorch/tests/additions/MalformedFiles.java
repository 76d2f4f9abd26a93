import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static support.Checks.show;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.extras.Weights;

/**
 * A bad weights file is refused with its cause. Some claim terabytes, which nobody can allocate.
 */
public class MalformedFiles {
  private static final Path FILE = Path.of("bad");
  private static final long HUGE = 1L << 42;

  public static void main(String[] args) throws IOException {
    load("empty", new byte[0]);
    load("a web page", "<!DOCTYPE html>".getBytes(ISO_8859_1));
    load("TorchScript", Files.readAllBytes(Path.of(args[0], "reference", "classifier.pt")));
    safetensors();
    archives();
    trees();
    indices();
  }

  private static void safetensors() throws IOException {
    String x = entry("x", "F32", "2", 0, 8);
    load("sound", file("{" + x + "}", 8));
    load("cut short", file("{" + x + "}", 7));
    load("too long", file("{" + x + "}", 9));
    load("huge header", buffer(9).putLong(HUGE).put((byte) '{').array());
    load("huge tensor", file("{" + entry("x", "U8", "" + HUGE, 0, HUGE) + "}", 8));
    load("overflow", file("{" + entry("x", "F32", HUGE + "," + HUGE, 0, 0) + "}", 0));
    load("wrong size", file("{" + entry("x", "F32", "3", 0, 8) + "}", 8));
    load("negative", file("{" + entry("x", "F32", "-2", 0, 8) + "}", 8));
    load("many dimensions", file("{" + entry("x", "F32", "1,".repeat(64) + 2, 0, 8) + "}", 8));
    load("unknown type", file("{" + entry("x", "F33", "2", 0, 8) + "}", 8));
    load("half a byte", file("{" + entry("x", "F4", "3", 0, 1) + "}", 1));
    load("a fraction", file("{" + entry("x", "F32", "2.0", 0, 8) + "}", 8));
    load("more after it", file("{" + x + "}{}", 8));
    load("deep metadata", file("{\"__metadata__\":" + "[".repeat(100_000), 0));
    load("overlap", file("{" + x + "," + entry("y", "F32", "2", 4, 12) + "}", 12));
    load("gap", file("{" + x + "," + entry("y", "F32", "2", 12, 20) + "}", 20));
    load("twice", file("{" + x + "," + x + "}", 8));
    load("trailing comma", file("{" + x + ",}", 8));
    load("deep", file("{\"x\":" + "[".repeat(100_000), 0));
    load("not UTF-8", file("{\"\u00ff\":1}", 0));
    byte[] sound = file("{" + x + "}", 8);
    everyByte("safetensors", sound, bytes -> bytes);
  }

  private static void archives() throws IOException {
    Path saved = Path.of("sound.pt");
    Weights.save(Map.of("x", Tensor.create(new byte[] {'d', 'a', 't', 'a', '!'})), saved);
    byte[] sound = Files.readAllBytes(saved);
    String pickle;
    try (ZipFile zip = new ZipFile(saved.toFile())) {
      pickle = text(zip.getInputStream(zip.getEntry("archive/data.pkl")).readAllBytes());
    }
    String five = text(buffer(8).putLong(5).array());
    String huge = text(buffer(8).putLong(HUGE).array());
    load("sound", archive(pickle, 5));
    load("cut short", Arrays.copyOf(sound, sound.length / 2));
    load("a changed number", text(sound).replace("data!", "data?").getBytes(ISO_8859_1));
    load("huge tensor", archive(pickle.replace(five, huge), 5));
    load("outside its storage", archive(pickle.replace(five + "t(", huge + "t("), 5));
    String million = text(buffer(8).putLong(1_000_000).array());
    load("compressed", archive(pickle.replace(five, million), 1_000_000));
    load("a class", archive("\u0080\u0002cmodels\nNet\n)R.", 0));
    load("huge string", archive("\u0080\u0002X\u00ff\u00ff\u00ff\u007f", 0));
    everyByte("zip", sound, bytes -> bytes);
    everyByte("pickle", pickle.getBytes(ISO_8859_1), bytes -> archive(text(bytes), 5));
  }

  /** Pickles that describe much more than they hold. */
  private static void trees() throws IOException {
    String doubling = "q\0" + "h\0\u0086q\0".repeat(80);
    pickle("2^80 lists", "]" + doubling + ".");
    pickle("2^80 tuples as a key", "})" + doubling + "Ns.");
    pickle("2^80 lists in an object", "ca\nb\n]" + doubling + "\u0085R.");
    pickle("a list in itself", "]q\0h\0a.");
    pickle("deep lists", "]".repeat(100_000) + "a".repeat(99_999) + ".");
    String text = "X" + text(buffer(4).putInt(1 << 20).array()) + "x".repeat(1 << 20) + "q\0";
    pickle("a long name, often", text + "h\0h\0\u0093".repeat(10_000) + ".");
    StringBuilder keys = new StringBuilder("}(");
    for (int i = 0; i < 50_000; i++) {
      keys.append(
          text(
              buffer(10)
                  .put((byte) 'J')
                  .putInt(i)
                  .put((byte) 'J')
                  .putInt(31 * (50_000 - i))
                  .array()));
      keys.append("\u0086N");
    }
    pickle("keys with one hash code", keys + "u.");
    pickle("a call", "}X\1\0\0\0xcos\nmkdir\nX\3\0\0\0ran\u0085Rs.");
    show("which ran", Files.exists(Path.of("ran")));

    Weights.save(Map.of("x", Tensor.create(1f)), Path.of("one.pt"));
    Map<String, byte[]> entries = FuzzedFiles.unzip(Path.of("one.pt"));
    String one = text(entries.get("archive/data.pkl"));
    String twins = one.substring(0, one.length() - 2) + "q\0sK\0h\0sX\1\0\0\0" + "0h\0s.";
    entries.put("archive/data.pkl", bytes(twins));
    load("keys that read the same", FuzzedFiles.zip(entries));
    show("as a tree", Weights.loadCheckpoint(FILE).size());
  }

  private static void pickle(String what, String pickle) throws IOException {
    load(what, FuzzedFiles.zip(Map.of("a/data.pkl", bytes(pickle))));
  }

  private static void indices() throws IOException {
    Files.writeString(Path.of("text"), "not any weights");
    for (String shard :
        List.of("one.pt", "absent", "../one.pt", "/one.pt", ".", "text", "\\u0000")) {
      index("{\"weight_map\":{\"x\":\"" + shard + "\"}}");
    }
    index("{\"weight_map\":{\"y\":\"one.pt\"}}");
    index("{\"weight_map\":{\"x\":\"index.json\"}}");
    index("{\"weight_map\":[]}");
    index("{\"n_layer\":6}");
    show("a folder:", outcome(Files.createDirectory(Path.of("folder"))));
  }

  private static void index(String json) throws IOException {
    show(json, outcome(Files.writeString(Path.of("index.json"), json)));
  }

  private interface Packer {
    byte[] pack(byte[] bytes) throws IOException;
  }

  /** Damage may go unnoticed, but must never throw anything other than an IOException. */
  private static void everyByte(String what, byte[] sound, Packer packer) throws IOException {
    int refusals = 0;
    for (int i = 0; i < sound.length; i++) {
      for (int bits : new int[] {0x01, 0x40, 0xff}) {
        byte[] damaged = sound.clone();
        damaged[i] ^= (byte) bits;
        refusals += outcome(packer.pack(damaged)).startsWith("Cannot load") ? 1 : 0;
      }
    }
    show("damage to each byte of a " + what + " is often refused", refusals > sound.length / 2);
  }

  private static void load(String what, byte[] bytes) throws IOException {
    show(what + ":", outcome(bytes));
  }

  private static String outcome(byte[] bytes) throws IOException {
    // Overwriting would wait for the disk each time.
    Files.deleteIfExists(FILE);
    return outcome(Files.write(FILE, bytes));
  }

  private static String outcome(Path file) {
    try (PointerScope scope = new PointerScope()) {
      return "loaded " + Weights.load(file).keySet();
    } catch (IOException e) {
      return String.valueOf(e.getMessage());
    }
  }

  static String entry(String name, String type, String shape, long begin, long end) {
    return "\"%s\":{\"dtype\":\"%s\",\"shape\":[%s],\"data_offsets\":[%s,%s]}"
        .formatted(name, type, shape, begin, end);
  }

  static byte[] file(String header, int dataBytes) {
    return buffer(8 + header.length() + dataBytes)
        .putLong(header.length())
        .put(header.getBytes(ISO_8859_1))
        .array();
  }

  private static byte[] archive(String pickle, int dataBytes) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.putNextEntry(new ZipEntry("a/data.pkl"));
      zip.write(pickle.getBytes(ISO_8859_1));
      zip.putNextEntry(new ZipEntry("a/data/0"));
      zip.write(new byte[dataBytes]);
    }
    return bytes.toByteArray();
  }

  static ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  static byte[] bytes(String text) {
    return text.getBytes(ISO_8859_1);
  }

  static String text(byte[] bytes) {
    return new String(bytes, ISO_8859_1);
  }
}
