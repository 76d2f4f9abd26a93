import static org.bytedeco.pytorch.global.torch.*;
import static support.Checks.collect;
import static support.Checks.show;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.*;
import org.bytedeco.pytorch.extras.Checkpoint;
import org.bytedeco.pytorch.extras.PythonObject;
import org.bytedeco.pytorch.extras.Weights;

/** Reads the files that Python wrote in checkpoints/. */
public class Checkpoints {
  private static Path folder;

  public static void main(String[] args) throws IOException, InterruptedException {
    folder = folder(args);
    nested();
    values("values.pt");
    values("values-protocol5.pt");
    pickledModule();
    types();
    shards("model.safetensors.index.json");
    shards("pytorch_model.bin.index.json");
    lenient();
    for (String name : List.of("released.pt", "released.safetensors")) {
      show(name, describe(Weights.load(folder.resolve(name))));
    }
    freed();
  }

  static Path folder(String[] args) {
    return Path.of(args[0], "additions", "checkpoints");
  }

  static SequentialImpl network() {
    SequentialImpl net = new SequentialImpl();
    net.push_back(new LinearImpl(3, 4));
    net.push_back(new TanhImpl());
    net.push_back(new LinearImpl(4, 2));
    return net;
  }

  private static void nested() throws IOException {
    Path file = folder.resolve("NestedCheckpoint.pt");
    show("nested", describe(Weights.load(file)));
    Checkpoint checkpoint = Weights.loadCheckpoint(file);
    show("epoch", checkpoint.get("epoch").asLong());
    LinearImpl net = new LinearImpl(2, 1);
    attempt(() -> Weights.loadLeniently(net, file));
    Weights.load(net, file, Weights.under("model"));
    Map<String, Tensor> saved = checkpoint.get("model").tensors();
    show("a module differs in", WeightFiles.differences(saved, Weights.stateDict(net)));
    attempt(() -> checkpoint.get("model").get("weights"));
    attempt(() -> checkpoint.get("epoch").asString());
    attempt(() -> checkpoint.get("model").get("weight").asDouble());
  }

  private static void values(String name) throws IOException {
    System.out.println(name);
    Checkpoint tree = Weights.loadCheckpoint(folder.resolve(name));
    for (String key : List.of("plain", "keys", "dicts", "numpy", "objects")) {
      // Standard output need not be UTF-8.
      show("  " + key, tree.get(key).value().toString().replace("香料", "spice"));
    }
    show("  bytes", Arrays.toString((byte[]) tree.get("bytes").value()));
    Checkpoint arguments = tree.get("objects").get(0);
    show("  an attribute", arguments.get("itself").get("rate").asDouble());
    show("  a device's arguments", ((PythonObject) tree.get("objects").get(2).value()).arguments());
    show("  tensors", describe(Weights.load(folder.resolve(name))));
    List<Tensor> layers = List.copyOf(tree.get("layers").tensors().values());
    show("  views share memory", layers.get(0).is_alias_of(layers.get(1)));
    attempt(() -> tree.get("plain").get(4).asLong());
  }

  private static void pickledModule() throws IOException {
    Path file = folder.resolve("pickled-module.pt");
    LinearImpl net = new LinearImpl(new LinearOptions(1, 1).bias(false));
    attempt(() -> Weights.load(file));
    attempt(() -> Weights.loadLeniently(net, file, Weights.under("teacher")));
    Weights.load(net, file, Weights.under("student"));
    show("what is beside it", Text.of(net.weight()));
    Checkpoint teacher = Weights.loadCheckpoint(file).get("teacher");
    show("and inside it", teacher.get("_parameters").tensors().keySet());
  }

  private static void types() throws IOException {
    for (String name : List.of("types.pt", "types.safetensors")) {
      Map<String, Tensor> tensors = Weights.load(folder.resolve(name));
      show(name, describe(tensors));
      Weights.save(tensors, Path.of(name));
      show("  saved again", describe(Weights.load(Path.of(name))).equals(describe(tensors)));
    }
    // This Python's safetensors cannot write these.
    String header =
        String.join(
            ",",
            MalformedFiles.entry("a", "F8_E4M3FNUZ", "1", 0, 1),
            MalformedFiles.entry("b", "F8_E5M2FNUZ", "1", 1, 2),
            MalformedFiles.entry("c", "F6_E2M3", "1,4", 2, 5),
            MalformedFiles.entry("d", "F6_E3M2", "2,2", 5, 8),
            MalformedFiles.entry("e", "F4", "2,1", 8, 9));
    byte[] bytes = MalformedFiles.file("{" + header + "}", 9);
    System.arraycopy(new byte[] {0x48, 0x48, 1, 2, 3, 4, 5, 6, 7}, 0, bytes, bytes.length - 9, 9);
    show("rare types", describe(Weights.load(Files.write(Path.of("rare"), bytes))));

    Path file = folder.resolve("types.safetensors");
    LinearImpl net = new LinearImpl(3, 2);
    attempt(() -> Weights.loadLeniently(net, file, name -> name.replace("float4", "weight")));
    Tensor packed = zeros(2, 3).to(ScalarType.Byte).view(ScalarType.Float4_e2m1fn_x2);
    net.register_buffer("float4", packed);
    Weights.loadLeniently(net, file);
    show("into a packed buffer", describe(Map.of("float4", packed)));
  }

  private static void shards(String index) throws IOException {
    Map<String, Tensor> whole = Weights.load(folder.resolve("unsharded.pt"));
    SequentialImpl net = network();
    Weights.load(net, folder.resolve(index));
    show(
        index + " differs in", WeightFiles.differences(whole, Weights.load(folder.resolve(index))));
    show("  and in a module", WeightFiles.differences(whole, Weights.stateDict(net)));
  }

  private static void lenient() throws IOException {
    Path file = folder.resolve("unsharded.pt");
    Map<String, Tensor> saved = Weights.load(file);
    for (boolean isFromFile : new boolean[] {true, false}) {
      SequentialImpl net = new SequentialImpl();
      net.push_back("0", new LinearImpl(3, 4));
      net.push_back("head", new LinearImpl(new LinearOptions(4, 9).bias(false)));
      Tensor head = Weights.stateDict(net).get("head.weight").clone();
      attempt(() -> Weights.loadLeniently(net, file, name -> name.replace("2.", "head.")));
      System.out.println(
          isFromFile
              ? Weights.loadLeniently(net, file)
              : Weights.loadStateDictLeniently(net, saved));
      show("  it differs in", WeightFiles.differences(saved, Weights.stateDict(net)));
      show("  the head is as it was", head.equal(Weights.stateDict(net).get("head.weight")));
    }
  }

  private static void freed() throws IOException, InterruptedException {
    SequentialImpl net = network();
    collect();
    long before = Pointer.totalCount();
    Weights.load(net, folder.resolve("unsharded.pt"));
    try (PointerScope scope = new PointerScope()) {
      Weights.loadCheckpoint(folder.resolve("values.pt"));
    }
    show("objects are left to the collector", Pointer.totalCount() > before);
  }

  private static String describe(Map<String, Tensor> tensors) {
    StringBuilder text = new StringBuilder();
    new TreeMap<>(tensors)
        .forEach(
            (name, tensor) -> {
              ScalarType type = tensor.scalar_type();
              Tensor numbers =
                  switch (type) {
                    case Float4_e2m1fn_x2 -> tensor.view(ScalarType.Byte);
                    case ComplexHalf -> real(tensor);
                    default -> tensor;
                  };
              String shape = Arrays.toString(tensor.shape());
              text.append("\n    %s %s%s %s".formatted(name, type, shape, Text.of(numbers)));
            });
    return tensors.size() + " in all" + text;
  }

  private static void attempt(Callable<?> action) {
    try {
      System.out.println(action.call());
    } catch (Exception e) {
      String message = e.getMessage().replace(folder + "/", "");
      System.out.println(e.getClass().getSimpleName() + ": " + message);
    }
  }
}
