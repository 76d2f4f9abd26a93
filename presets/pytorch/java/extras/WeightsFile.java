package org.bytedeco.pytorch.extras;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.bytedeco.pytorch.Tensor;

/** An open file of any format, or set of shards. Its index is checked, and no tensor is read. */
final class WeightsFile implements Closeable {
  interface Task<T> {
    T run(WeightsFile file) throws IOException;
  }

  private final Allowance allowance = new Allowance();
  private final List<Closeable> files = new ArrayList<>();
  private Object tree;
  private List<Trees.Leaf> leaves;

  private WeightsFile() {}

  /** Opens the file for a task, and names it in what is thrown. */
  static <T> T read(Path path, Task<T> task) throws IOException {
    try (WeightsFile file = new WeightsFile()) {
      file.open(path);
      return task.run(file);
    } catch (MalformedWeights e) {
      throw new IOException("Cannot load " + path + ": " + e.getMessage(), e);
    } catch (ZipException | EOFException e) {
      throw new IOException("Cannot load " + path + ": " + damagedZip(e).getMessage(), e);
    }
  }

  Map<String, StoredTensor> index(UnaryOperator<String> rename) throws MalformedWeights {
    return Trees.named(leaves, StoredTensor.class, rename);
  }

  Map<String, Tensor> loadTensors() throws IOException {
    Map<String, StoredTensor> index = index(UnaryOperator.identity());
    Map<Object, Tensor> loaded = load(index.values());
    Map<String, Tensor> tensors = new LinkedHashMap<>();
    index.forEach((name, stored) -> tensors.put(name, loaded.get(stored)));
    return tensors;
  }

  Object loadTree() throws IOException {
    Set<Object> parts = Trees.parts(tree);
    Map<Object, Tensor> loaded = load(parts);
    UnaryOperator<Object> replacement = part -> loaded.containsKey(part) ? loaded.get(part) : part;
    parts.forEach(part -> Trees.replaceIn(part, replacement));
    return replacement.apply(tree);
  }

  @Override
  public void close() throws IOException {
    for (Closeable file : files) {
      file.close();
    }
  }

  private void open(Path path) throws IOException {
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw new MalformedWeights("it is not a file. Name the weights, or their index of shards.");
    }
    tree = isIndex(path) ? ShardIndex.readTree(path, this::readTree, allowance) : readTree(path);
    leaves = Trees.leaves(tree, allowance);
  }

  /** Safetensors can start with a brace too, so the name decides. A zip is never an index. */
  private static boolean isIndex(Path path) throws IOException {
    return path.toString().endsWith(".json") && !isZip(path);
  }

  private static boolean isZip(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      ByteBuffer start = ByteBuffer.allocate(Integer.BYTES);
      channel.read(start);
      return TorchArchive.starts(start.array());
    }
  }

  private Object readTree(Path path) throws IOException {
    if (!isZip(path)) {
      FileChannel channel = FileChannel.open(path);
      files.add(channel);
      return Safetensors.readTree(channel, allowance);
    }
    try {
      ZipFile zip = TorchArchive.open(path);
      files.add(zip);
      return TorchArchive.readTree(zip, Files.size(path), allowance);
    } catch (ZipException | EOFException e) {
      throw damagedZip(e);
    }
  }

  private static MalformedWeights damagedZip(IOException cause) {
    return new MalformedWeights(
        "its zip is damaged (%s). Copy or download it again.", cause.getMessage());
  }

  /** Loads those of the parts that are tensors. Views of one storage go on sharing it. */
  private static Map<Object, Tensor> load(Collection<?> parts) throws IOException {
    List<StoredTensor> tensors =
        parts.stream()
            .filter(StoredTensor.class::isInstance)
            .map(StoredTensor.class::cast)
            .toList();
    Map<StoredBytes, Tensor> memory = new IdentityHashMap<>();
    try {
      for (StoredTensor tensor : tensors) {
        if (!memory.containsKey(tensor.bytes())) {
          memory.put(tensor.bytes(), TensorBytes.allocate(tensor.bytes().size()));
          tensor.bytes().read(0, memory.get(tensor.bytes()));
        }
      }
      Map<Object, Tensor> loaded = new IdentityHashMap<>();
      for (StoredTensor tensor : tensors) {
        loaded.computeIfAbsent(tensor, key -> tensor.on(memory.get(tensor.bytes())));
      }
      return loaded;
    } finally {
      memory.values().forEach(Tensor::close);
    }
  }
}
