import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static support.Checks.show;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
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
    load("a checkpoint", archive("\u0080\u0002}X\u0005\0\0\0epochK\u0003s.", 0));
    load("a list", archive("\u0080\u0002].", 0));
    load("huge string", archive("\u0080\u0002X\u00ff\u00ff\u00ff\u007f", 0));
    everyByte("zip", sound, bytes -> bytes);
    everyByte("pickle", pickle.getBytes(ISO_8859_1), bytes -> archive(text(bytes), 5));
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
    Files.write(FILE, bytes);
    try (PointerScope scope = new PointerScope()) {
      return "loaded " + Weights.load(FILE).keySet();
    } catch (IOException e) {
      return String.valueOf(e.getMessage());
    }
  }

  private static String entry(String name, String type, String shape, long begin, long end) {
    return "\"%s\":{\"dtype\":\"%s\",\"shape\":[%s],\"data_offsets\":[%s,%s]}"
        .formatted(name, type, shape, begin, end);
  }

  private static byte[] file(String header, int dataBytes) {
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

  private static ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static String text(byte[] bytes) {
    return new String(bytes, ISO_8859_1);
  }
}
