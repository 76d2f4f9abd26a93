package org.bytedeco.pytorch.extras;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.Module;
import org.bytedeco.pytorch.NoGradGuard;
import org.bytedeco.pytorch.StringTensorDict;
import org.bytedeco.pytorch.StringTensorDictItem;
import org.bytedeco.pytorch.Tensor;

/** Loads and saves named tensors, in the files of Python's {@code torch.save} and safetensors. */
@SuppressWarnings("try")
public final class Weights {
  private static final int MOST_PROBLEMS_SHOWN = 10;

  private Weights() {}

  /** Returns a module's parameters and buffers, detached but on the module's own memory. */
  public static Map<String, Tensor> stateDict(Module module) {
    Map<String, Tensor> tensors = new LinkedHashMap<>();
    try (StringTensorDict parameters = module.named_parameters();
        StringTensorDict buffers = module.named_buffers()) {
      for (StringTensorDict dict : List.of(parameters, buffers)) {
        for (long i = 0; i < dict.size(); i++) {
          StringTensorDictItem item = dict.get(i);
          tensors.put(item.key().getString(), item.value().detach());
        }
      }
    }
    return tensors;
  }

  /**
   * Copies tensors into a module's parameters and buffers, converting their element types.
   *
   * @throws IllegalArgumentException if the names or shapes differ; the module is then unchanged
   */
  public static void loadStateDict(Module module, Map<String, Tensor> tensors) {
    try (PointerScope scope = new PointerScope();
        NoGradGuard guard = new NoGradGuard()) {
      Map<String, Tensor> targets = stateDict(module);
      requireSameShapes(tensors, targets);
      targets.forEach((name, target) -> target.copy_(tensors.get(name)));
    }
  }

  /**
   * Reads a file of either format onto the CPU. Nothing in the file is run.
   *
   * @throws IOException with the cause if the file is malformed. Its whole index is checked before
   *     any tensor is allocated.
   */
  public static Map<String, Tensor> load(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      ByteBuffer start = ByteBuffer.allocate(Long.BYTES + 1);
      TensorBytes.fill(start, channel);
      return TorchArchive.starts(start.array())
          ? TorchArchive.read(file)
          : Safetensors.read(channel);
    } catch (MalformedWeights e) {
      throw new IOException("Cannot load " + file + ": " + e.getMessage(), e);
    }
  }

  /** Reads a file into a module, as {@link #load(Path)} and {@link #loadStateDict} do. */
  public static void load(Module module, Path file) throws IOException {
    try (PointerScope scope = new PointerScope()) {
      loadStateDict(module, load(file));
    }
  }

  /**
   * Writes safetensors if the name ends in {@code .safetensors}, and otherwise what Python's {@code
   * torch.load} reads. An existing file is replaced only once the new one is whole.
   */
  public static void save(Map<String, Tensor> tensors, Path file) throws IOException {
    tensors.forEach(TensorBytes::requireDense);
    Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    if (Files.exists(target) && !Files.isRegularFile(target)) {
      throw new IOException("Cannot save " + file + ": it is not a file. Choose another name.");
    }
    if (!Files.isDirectory(target.getParent())) {
      throw new IOException("Cannot save " + file + ": create its folder first");
    }
    Path partial = target.resolveSibling(UUID.randomUUID() + ".partial");
    try {
      try (FileChannel channel =
          FileChannel.open(partial, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
        keepPermissions(target, partial);
        if (file.toString().endsWith(".safetensors")) {
          Safetensors.write(tensors, channel);
        } else {
          TorchArchiveWriter.write(tensors, channel);
        }
        channel.force(true);
      }
      Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  /** Writes a module's {@link #stateDict}, as {@link #save(Map, Path)} does. */
  public static void save(Module module, Path file) throws IOException {
    try (PointerScope scope = new PointerScope()) {
      save(stateDict(module), file);
    }
  }

  private static void keepPermissions(Path old, Path replacement) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(old, PosixFileAttributeView.class);
    if (view != null && Files.exists(old)) {
      Files.setPosixFilePermissions(replacement, view.readAttributes().permissions());
    }
  }

  private static void requireSameShapes(Map<String, Tensor> given, Map<String, Tensor> wanted) {
    List<String> problems = new ArrayList<>();
    wanted.forEach(
        (name, target) -> {
          Tensor source = given.get(name);
          if (source == null) {
            problems.add(name + " is missing");
          } else if (!Arrays.equals(source.shape(), target.shape())) {
            problems.add(
                "%s is %s, but the module's is %s"
                    .formatted(
                        name, Arrays.toString(source.shape()), Arrays.toString(target.shape())));
          }
        });
    given.keySet().stream()
        .filter(name -> !wanted.containsKey(name))
        .forEach(name -> problems.add(name + " is not in the module"));
    if (!problems.isEmpty()) {
      int shown = Math.min(problems.size(), MOST_PROBLEMS_SHOWN);
      throw new IllegalArgumentException(
          "The weights do not fit the module: "
              + String.join("; ", problems.subList(0, shown))
              + (shown < problems.size() ? "; and " + (problems.size() - shown) + " more" : "")
              + ". Edit the map from Weights.load(file), and pass it to loadStateDict.");
    }
  }
}
