import static org.bytedeco.pytorch.global.torch.*;
import static support.Checks.collect;
import static support.Checks.show;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.*;
import org.bytedeco.pytorch.extras.Weights;

/** Weights go into both formats and come back, and a failure leaves everything as it was. */
public class WeightFiles {
  public static void main(String[] args) throws IOException, InterruptedException {
    for (String name : List.of("model.pt", "model.safetensors")) {
      Path file = Files.createDirectory(Path.of("of " + name)).resolve(name);
      System.out.println(name);
      modules(file);
      tensors(file);
      freed(file);
      failedSaves(file);
    }
    misfits();
  }

  private static SequentialImpl net() {
    SequentialImpl net = new SequentialImpl();
    net.push_back(new LinearImpl(new LinearOptions(2, 3).bias(false)));
    net.push_back(new BatchNorm1dImpl(new BatchNormOptions(3)));
    return net;
  }

  private static void modules(Path file) throws IOException {
    SequentialImpl saved = net();
    saved.forward(randn(4, 2));
    Weights.save(saved, file);
    SequentialImpl loaded = net();
    Weights.load(loaded, file);
    show("  names", new TreeMap<>(Weights.load(file)).keySet());
    show("  a module differs in", differences(Weights.stateDict(saved), Weights.stateDict(loaded)));
  }

  private static void tensors(Path file) throws IOException {
    Tensor grid = Inputs.wave(1, 3, 4);
    Map<String, Tensor> tensors = new HashMap<>();
    tensors.put("transposed", grid.t());
    tensors.put("column", grid.select(1, 2));
    tensors.put("expanded", grid.select(0, 1).expand(2, 4));
    tensors.put("conjugate", complex(grid, grid).conj());
    tensors.put("scalar", grid.sum().to(ScalarType.BFloat16));
    tensors.put("empty", zeros(0, 3));
    tensors.put("\"é\\\n😀", grid.gt(0));
    tensors.put("several pieces", rand(5_000_001));
    Weights.save(tensors, file);
    show("  odd tensors differ in", differences(tensors, Weights.load(file)));
  }

  private static void freed(Path file) throws IOException, InterruptedException {
    collect();
    long before = Pointer.totalCount();
    try (PointerScope scope = new PointerScope()) {
      Weights.save(Map.of("x", Tensor.create(1f, 2f)), file);
      Weights.load(file);
    }
    show("  a scope leaves objects to the collector", Pointer.totalCount() > before);
  }

  private static void failedSaves(Path file) throws IOException {
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    Weights.save(net(), file);
    show("  permissions", PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
    byte[] before = Files.readAllBytes(file);
    Tensor quantised = quantize_per_tensor(ones(2), 1.0, 0, ScalarType.QInt8);
    for (Tensor bad : List.of(new Tensor(), ones(2).to_sparse(), quantised)) {
      try {
        Weights.save(Map.of("good", ones(2), "bad", bad), file);
      } catch (IllegalArgumentException e) {
        show(" ", e.getMessage());
      }
    }
    try (Stream<Path> files = Files.list(file.getParent())) {
      show("  files left", files.count());
    }
    show("  the old one is whole", Arrays.equals(before, Files.readAllBytes(file)));
  }

  private static void misfits() {
    LinearImpl net = new LinearImpl(2, 3);
    Tensor before = net.bias().clone();
    for (Map<String, Tensor> misfit :
        List.of(
            Map.of("bias", ones(3), "weight", ones(1, 2)),
            Map.of("bias", ones(3), "weights", ones(3, 2)))) {
      try {
        Weights.loadStateDict(net, misfit);
      } catch (IllegalArgumentException e) {
        System.out.println(e.getMessage());
      }
    }
    show("the module is unchanged", net.bias().equal(before));
  }

  static List<String> differences(Map<String, Tensor> some, Map<String, Tensor> others) {
    return Stream.concat(some.keySet().stream(), others.keySet().stream())
        .distinct()
        .filter(name -> !isSame(some.get(name), others.get(name)))
        .toList();
  }

  private static boolean isSame(Tensor one, Tensor other) {
    return one != null
        && other != null
        && one.scalar_type() == other.scalar_type()
        && one.equal(other);
  }
}
