import static support.Checks.show;

import com.sun.management.ThreadMXBean;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.Module;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.extras.Weights;

/**
 * Damages the files of checkpoints/ at random. Each must load or give an IOException, and allocate
 * little, which bounds its time too. After the tests' folder, it takes seconds to run and a seed.
 */
public class FuzzedFiles {
  private static final int BRIEF_RUN = 4000;
  private static final long MOST_ALLOCATED = 256 << 20;
  private static final int MOST_KEPT = 2000;

  /** Wraps the part that is damaged in a sound file, so that no checksum or length stops it. */
  private interface Packer {
    byte[] pack(byte[] part) throws IOException;
  }

  private record Sample(String name, byte[] part, List<String> words, Packer packer) {}

  private static final List<String> BINARY =
      List.of(
          "\0",
          "\u00ff\u00ff",
          "\u00ff\u00ff\u00ff\u00ff",
          "\u00ff\u00ff\u00ff\u007f",
          "\0\0\0\u0080",
          "PK\6\6",
          "PK\6\7");
  private static final List<String> PICKLE =
      List.of(
          ("( ) ] } N t e u s a b R Q 0 1 . \u0081 \u0085 \u0086 \u0087 \u0088 \u008f \u0093 \u0094"
               + " K\0 K\1 h\0 h\1 h\3 q\1 J\u00ff\u00ff\u00ff\u007f J\u00ff\u00ff\u00ff\u00ff"
               + " \u008a\b\0\0\0\0\0\0\0@ \u008a\b\u00ff\u00ff\u00ff\u00ff\u00ff\u00ff\u00ff\u007f"
               + " }X\3\0\0\0neg\u0088s }X\4\0\0\0conj\u0088s ctorch\n"
               + "BoolStorage\n"
               + " ctorch\n"
               + "DoubleStorage\n"
               + " ctorch\n"
               + "complex32\n"
               + " ctorch\n"
               + "float4_e2m1fn_x2\n")
              .split(" "));
  private static final List<String> JSON =
      List.of(
          ("{ } [ ] , : \" \\ \\u0000 \\ud800 null 0 -1 0, 1e9 0.5 9223372036854775807 4294967296,"
                  + " F4 F6_E2M3 BOOL C64 ../ / \"__metadata__\": \"shape\":[],")
              .split(" "));

  private final Random random;
  private final List<Sample> samples = new ArrayList<>();
  private final Set<String> outcomes = new HashSet<>();
  private final Module network = Checkpoints.network();
  private final ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private long loaded;
  private long mostAllocated;
  private long slowest;

  private FuzzedFiles(long seed) {
    random = new Random(seed);
  }

  public static void main(String[] args) throws IOException {
    FuzzedFiles fuzzer = new FuzzedFiles(args.length > 2 ? Long.parseLong(args[2]) : 1);
    try (Stream<Path> files = Files.list(Checkpoints.folder(args))) {
      for (Path file : files.sorted().toList()) {
        fuzzer.addSamples(file);
      }
    }
    long end = System.nanoTime() + (args.length > 1 ? Long.parseLong(args[1]) * 1_000_000_000 : 0);
    long runs = 0;
    for (; runs < BRIEF_RUN || System.nanoTime() < end; runs++) {
      fuzzer.run();
    }
    System.err.printf(
        "%d files, %d loaded, %d kinds of outcome; the worst allocated %d KB and took %d ms%n",
        runs,
        fuzzer.loaded,
        fuzzer.outcomes.size(),
        fuzzer.mostAllocated >> 10,
        fuzzer.slowest / 1_000_000);
    show("some load, and most do not", fuzzer.loaded > runs / 100 && fuzzer.loaded < runs / 2);
    show("for many reasons", fuzzer.outcomes.size() > 40);
    show("in bounded memory", fuzzer.mostAllocated < MOST_ALLOCATED);
  }

  private void addSamples(Path file) throws IOException {
    String name = file.getFileName().toString();
    byte[] bytes = Files.readAllBytes(file);
    // An index needs its shards beside it.
    Files.write(Path.of(name), bytes);
    if (name.endsWith(".json")) {
      samples.add(new Sample("fuzzed.json", bytes, JSON, part -> part));
    } else if (name.endsWith(".safetensors")) {
      int data = 8 + (int) MalformedFiles.buffer(8).put(bytes, 0, 8).getLong(0);
      Packer packer = part -> MalformedFiles.file(MalformedFiles.text(part), bytes.length - data);
      samples.add(new Sample("fuzzed", Arrays.copyOfRange(bytes, 8, data), JSON, packer));
      samples.add(new Sample("fuzzed", bytes, BINARY, part -> part));
    } else if (name.matches(".*\\.(pt|bin)")) {
      Map<String, byte[]> entries = unzip(file);
      String pickle = entries.keySet().iterator().next();
      byte[] sound = entries.get(pickle);
      Packer packer =
          part -> {
            entries.put(pickle, part);
            return zip(entries);
          };
      samples.add(new Sample("fuzzed", sound, PICKLE, packer));
      samples.add(new Sample("fuzzed", bytes, BINARY, part -> part));
    }
  }

  private void run() throws IOException {
    Sample sample = samples.get(random.nextInt(samples.size()));
    byte[] part = sample.part;
    do {
      part = damage(part, sample.words);
    } while (random.nextInt(3) == 0);
    Path file = Path.of(sample.name);
    // Overwriting would wait for the disk each time.
    Files.deleteIfExists(file);
    Files.write(file, sample.packer.pack(part));

    long start = System.nanoTime();
    long allocated = thread.getCurrentThreadAllocatedBytes();
    String outcome = outcome(file);
    mostAllocated = Math.max(mostAllocated, thread.getCurrentThreadAllocatedBytes() - allocated);
    slowest = Math.max(slowest, System.nanoTime() - start);
    // One that reached somewhere new is worth damaging further.
    if (outcomes.add(outcome) && samples.size() < MOST_KEPT) {
      samples.add(new Sample(sample.name, part, sample.words, sample.packer));
    }
  }

  /** Any other exception ends the run, and leaves its file behind. */
  private String outcome(Path file) {
    try (PointerScope scope = new PointerScope()) {
      Weights.loadCheckpoint(file);
      Map<String, Tensor> tensors = Weights.load(file);
      for (Tensor tensor : tensors.values()) {
        // It reads every element. One that is expanded may have any number of them.
        if (tensor.numel() < 1 << 16) {
          tensor.clone();
        }
      }
      Map<String, Tensor> targets = Weights.stateDict(network);
      UnaryOperator<String> fitting =
          name -> fits(tensors.get(name), targets.get(name)) ? name : null;
      Weights.loadLeniently(network, file, fitting);
      loaded++;
      return "loaded " + tensors.size();
    } catch (IOException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      return Stream.of(cause.getStackTrace()).limit(4).toList().toString();
    }
  }

  private static boolean fits(Tensor given, Tensor target) {
    return target != null
        && Arrays.equals(given.shape(), target.shape())
        && given.element_size() > 1;
  }

  private byte[] damage(byte[] bytes, List<String> words) {
    StringBuilder text = new StringBuilder(MalformedFiles.text(bytes));
    int at = random.nextInt(text.length() + 1);
    int end = Math.min(text.length(), at + (1 << random.nextInt(7)));
    String piece = text.substring(at, end);
    String word = words.get(random.nextInt(words.size()));
    int elsewhere = random.nextInt(text.length() + 1);
    switch (random.nextInt(9)) {
      case 0 -> text.replace(at, at + 1, "" + (char) random.nextInt(256));
      case 1 -> text.replace(at, at + 1, flip(piece));
      case 2 -> text.replace(at, at + word.length(), word);
      case 3 -> text.replace(at, at + 1 + random.nextInt(2), word);
      case 4 -> text.insert(at, word);
      case 5 -> text.delete(at, end);
      case 6 -> text.insert(elsewhere, piece);
      case 7 -> text.replace(elsewhere, elsewhere + piece.length(), piece);
      default -> text.insert(at, (random.nextBoolean() ? word : piece).repeat(random.nextInt(300)));
    }
    return MalformedFiles.bytes(text.toString());
  }

  private String flip(String piece) {
    return piece.isEmpty() ? "" : "" + (char) (piece.charAt(0) ^ 1 << random.nextInt(8));
  }

  static Map<String, byte[]> unzip(Path file) throws IOException {
    Map<String, byte[]> entries = new LinkedHashMap<>();
    try (ZipFile zip = new ZipFile(file.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        entries.put(entry.getName(), zip.getInputStream(entry).readAllBytes());
      }
    }
    return entries;
  }

  static byte[] zip(Map<String, byte[]> entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> each : entries.entrySet()) {
        CRC32 checksum = new CRC32();
        checksum.update(each.getValue());
        ZipEntry entry = new ZipEntry(each.getKey());
        entry.setMethod(ZipEntry.STORED);
        entry.setSize(each.getValue().length);
        entry.setCrc(checksum.getValue());
        zip.putNextEntry(entry);
        zip.write(each.getValue());
      }
    }
    return bytes.toByteArray();
  }
}
