package org.bytedeco.pytorch.extras;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.Module;
import org.bytedeco.pytorch.Optimizer;
import org.bytedeco.pytorch.StringTensorDict;
import org.bytedeco.pytorch.StringTensorDictItem;
import org.bytedeco.pytorch.Tensor;

/** Loads and saves named tensors, in the files of Python's {@code torch.save} and safetensors. */
@SuppressWarnings("try")
public final class Weights {
  /**
   * What a lenient load passed over.
   *
   * @param missing the module's names that were not given, whose tensors are as they were
   * @param unused the given names that the module does not have
   */
  public record Unmatched(List<String> missing, List<String> unused) {}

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
    ModuleLoader.copy(module, tensors, false);
  }

  /**
   * Gives an optimiser the state and options of Python's {@code optimizer.state_dict()}. It may be
   * an {@code SGD}, {@code Adam}, {@code AdamW}, {@code RMSprop} or {@code Adagrad}. As in Python,
   * parameters are matched by their places in their groups. The optimiser gets its own copies.
   *
   * @throws IllegalArgumentException if the state does not fit; the optimiser is then unchanged
   */
  public static void loadStateDict(Optimizer optimizer, Checkpoint stateDict) {
    OptimizerLoader.load(optimizer, stateDict);
  }

  /** As {@link #loadStateDict(Module, Map)}, but names that only one side has are returned. */
  public static Unmatched loadStateDictLeniently(Module module, Map<String, Tensor> tensors) {
    return ModuleLoader.copy(module, tensors, true);
  }

  /**
   * Reads the tensors of a file of either format, or of the shards that a {@code .json} index
   * lists, onto the CPU. Those in nested dicts and lists get names such as {@code model.0.weight},
   * and values that are not tensors are left out. Nothing in the file is run.
   *
   * @throws IOException with the cause if the file is malformed. Its whole index is checked before
   *     any tensor is allocated.
   */
  public static Map<String, Tensor> load(Path file) throws IOException {
    return WeightsFile.read(file, WeightsFile::loadTensors);
  }

  /** Reads what {@link #load(Path)} does, as a tree, and with the values that are not tensors. */
  public static Checkpoint loadCheckpoint(Path file) throws IOException {
    return new Checkpoint("checkpoint", WeightsFile.read(file, WeightsFile::loadTree));
  }

  /**
   * Reads a file straight into a module, a piece at a time, converting the element types. A file
   * that is malformed or does not fit leaves the module unchanged.
   *
   * @throws IllegalArgumentException if the names or shapes differ
   */
  public static void load(Module module, Path file) throws IOException {
    load(module, file, UnaryOperator.identity());
  }

  /**
   * The same, with other names than the file's.
   *
   * @param rename gives the module's name for each of the file's, or null to leave that one out
   */
  public static void load(Module module, Path file, UnaryOperator<String> rename)
      throws IOException {
    WeightsFile.read(file, open -> ModuleLoader.read(module, open.index(rename), false));
  }

  /** As {@link #load(Module, Path)}, but names that only one side has are returned. */
  public static Unmatched loadLeniently(Module module, Path file) throws IOException {
    return loadLeniently(module, file, UnaryOperator.identity());
  }

  /**
   * The same, with other names than the file's, as in {@link #load(Module, Path, UnaryOperator)}.
   */
  public static Unmatched loadLeniently(Module module, Path file, UnaryOperator<String> rename)
      throws IOException {
    return WeightsFile.read(file, open -> ModuleLoader.read(module, open.index(rename), true));
  }

  /** Returns a renaming that turns {@code KEY.name} into {@code name}, and leaves out the rest. */
  public static UnaryOperator<String> under(String key) {
    return name -> {
      if (name.startsWith(key + ".")) {
        return name.substring(key.length() + 1);
      }
      // Something other than a dict is there, and the caller should hear of it.
      return name.equals(key) ? name : null;
    };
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
          SafetensorsWriter.write(tensors, channel);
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
}
