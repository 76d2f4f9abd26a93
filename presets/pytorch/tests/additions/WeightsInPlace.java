import static org.bytedeco.pytorch.global.torch.*;
import static support.Checks.show;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.*;
import org.bytedeco.pytorch.Module;
import org.bytedeco.pytorch.extras.Weights;

/** A file of 60 MB goes into a module with no second copy, whatever its type and strides. */
public class WeightsInPlace {
  private static final long ROWS = 3001;
  private static final long COLUMNS = 5003;

  public static void main(String[] args) throws IOException {
    set_num_threads(1);
    Tensor numbers = empty(ROWS, COLUMNS).uniform_();
    Weights.save(Map.of("x", numbers), Path.of("x.safetensors"));
    Weights.save(Map.of("x", numbers), Path.of("x.pt"));
    Tensor same = zeros(ROWS, COLUMNS);
    for (String name : List.of("x.safetensors", "x.pt")) {
      load(name, same.zero_());
      show("  equal", same.equal(numbers));
    }
    Tensor other = zeros(COLUMNS, ROWS).to(ScalarType.Half).t();
    load("x.safetensors", other);
    show("  equal, transposed and in halves", other.equal(numbers.to(ScalarType.Half)));

    Files.write(Path.of("view.pt"), everyOtherColumn());
    Tensor view = zeros(COLUMNS / 2, ROWS);
    load("view.pt", view);
    show("  equal to the view", view.equal(Weights.load(Path.of("view.pt")).get("x")));
    show("  which has its columns", view.select(0, 2).equal(numbers.select(1, 5)));

    try (RandomAccessFile file = new RandomAccessFile("x.pt", "rw")) {
      file.seek(numbers.nbytes());
      file.writeLong(-1);
    }
    try {
      load("x.pt", same.zero_());
    } catch (IOException e) {
      System.out.println(e.getMessage());
    }
    show("the module is unchanged", !same.any().item_bool());
  }

  private static void load(String name, Tensor target) throws IOException {
    try (PointerScope scope = new PointerScope()) {
      Module module = new Module();
      module.register_buffer("x", target);
      // This starts the kernel's record of the peak again.
      Files.writeString(Path.of("/proc/self/clear_refs"), "5");
      long before = Footprint.megabytes("VmHWM");
      Weights.load(module, Path.of(name));
      Footprint.expectBelow("more memory for " + name, Footprint.megabytes("VmHWM") - before, 30);
    }
  }

  /** What Python would save for {@code x.t()[1::2]}: the same storage, and another description. */
  private static byte[] everyOtherColumn() throws IOException {
    Map<String, byte[]> entries = FuzzedFiles.unzip(Path.of("x.pt"));
    String pickle = MalformedFiles.text(entries.get("archive/data.pkl"));
    String view =
        pickle.replace(
            description(0, ROWS, COLUMNS, COLUMNS, 1),
            description(1, COLUMNS / 2, ROWS, 2, COLUMNS));
    entries.put("archive/data.pkl", MalformedFiles.bytes(view));
    return FuzzedFiles.zip(entries);
  }

  private static String description(long offset, long rows, long columns, long down, long across) {
    return "%s(%s%st(%s%st"
        .formatted(number(offset), number(rows), number(columns), number(down), number(across));
  }

  private static String number(long value) {
    return "\u008a\b" + MalformedFiles.text(MalformedFiles.buffer(8).putLong(value).array());
  }
}
