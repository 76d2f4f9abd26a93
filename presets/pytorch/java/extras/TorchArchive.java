package org.bytedeco.pytorch.extras;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.bytedeco.pytorch.extras.MalformedWeights.expect;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.extras.PickledTensor.Storage;

/**
 * The format of {@code torch.save}: a zip of a pickle and an entry for each storage. libtorch's own
 * {@code pickle_load} needs the whole file in memory.
 */
final class TorchArchive {
  private static final byte[] MAGIC = {'P', 'K', 3, 4};
  private static final long MOST_PICKLE_BYTES = 100_000_000;

  private final ZipFile zip;
  private final long fileSize;

  /** The one folder that holds everything, named after the file as it was first saved. */
  private final String folder;

  private TorchArchive(ZipFile zip, long fileSize) {
    this.zip = zip;
    this.fileSize = fileSize;
    String first = zip.stream().findFirst().map(ZipEntry::getName).orElse("");
    folder = first.substring(0, first.indexOf('/') + 1);
  }

  static boolean starts(byte[] start) {
    return Arrays.equals(start, 0, MAGIC.length, MAGIC, 0, MAGIC.length);
  }

  static Map<String, Tensor> read(Path file) throws IOException {
    try (ZipFile zip = new ZipFile(file.toFile())) {
      return new TorchArchive(zip, Files.size(file)).tensors();
    } catch (ZipException | EOFException e) {
      throw new MalformedWeights(
          "its zip is damaged (%s). Copy or download it again.", e.getMessage());
    }
  }

  private Map<String, Tensor> tensors() throws IOException {
    Map<String, PickledTensor> index = index();
    requireStorages(index.values());
    Map<Storage, Tensor> storages = new HashMap<>();
    try {
      for (PickledTensor tensor : index.values()) {
        if (!storages.containsKey(tensor.storage())) {
          storages.put(tensor.storage(), load(tensor.storage()));
        }
      }
      Map<String, Tensor> tensors = new LinkedHashMap<>();
      index.forEach((name, each) -> tensors.put(name, each.viewOf(storages.get(each.storage()))));
      return tensors;
    } finally {
      storages.values().forEach(Tensor::close);
    }
  }

  private Map<String, PickledTensor> index() throws IOException {
    if (has("constants.pkl")) {
      throw new MalformedWeights("it is a TorchScript model. Open it with global.torch.load.");
    }
    if (has("archive_format")) {
      throw new MalformedWeights("it is a .pt2 package. Open it with AOTIModelPackageLoader.");
    }
    if (has("byteorder") && !new String(small("byteorder"), UTF_8).equals("little")) {
      throw new MalformedWeights("it is big-endian. Load and save it again in Python.");
    }
    Map<String, PickledTensor> index = new LinkedHashMap<>();
    for (Map.Entry<Object, Object> item : PickleReader.readDict(small("data.pkl")).entrySet()) {
      String name = expect(String.class, item.getKey(), "a tensor's name");
      index.put(name, PickledTensor.of(name, item.getValue()));
    }
    return index;
  }

  /** Loading then allocates no more than the file's size. */
  private void requireStorages(Collection<PickledTensor> tensors) throws MalformedWeights {
    long room = fileSize;
    for (Storage storage : tensors.stream().map(PickledTensor::storage).distinct().toList()) {
      ZipEntry entry = entry("data/" + storage.key());
      if (entry.getSize() != storage.bytes()) {
        throw new MalformedWeights(
            "%s should have %d bytes, but has %d", entry, storage.bytes(), entry.getSize());
      }
      room -= storage.bytes();
      if (room < 0) {
        throw new MalformedWeights(
            "its tensors are larger than the file. If it was compressed, use the original.");
      }
    }
  }

  private Tensor load(Storage storage) throws IOException {
    ZipEntry entry = entry("data/" + storage.key());
    CRC32 checksum = new CRC32();
    try (ReadableByteChannel input = Channels.newChannel(zip.getInputStream(entry))) {
      Tensor memory =
          TensorBytes.create(
              storage.type(),
              new long[] {storage.elements()},
              piece -> {
                TensorBytes.fill(piece, input);
                checksum.update(piece.flip());
              });
      if (!matches(entry, checksum)) {
        memory.close();
        throw damaged(entry);
      }
      return memory;
    }
  }

  private byte[] small(String name) throws IOException {
    ZipEntry entry = entry(name);
    if (entry.getSize() > Math.min(fileSize, MOST_PICKLE_BYTES)) {
      throw new MalformedWeights("%s claims %d bytes, which is too many", entry, entry.getSize());
    }
    try (InputStream input = zip.getInputStream(entry)) {
      byte[] bytes = input.readNBytes((int) entry.getSize());
      CRC32 checksum = new CRC32();
      checksum.update(bytes);
      if (!matches(entry, checksum)) {
        throw damaged(entry);
      }
      return bytes;
    }
  }

  /** Python writes 0 if it is told to skip checksums. */
  private static boolean matches(ZipEntry entry, CRC32 checksum) {
    return entry.getCrc() == 0 || entry.getCrc() == checksum.getValue();
  }

  private static MalformedWeights damaged(ZipEntry entry) {
    return new MalformedWeights("%s fails its checksum. Copy or download it again.", entry);
  }

  private boolean has(String name) {
    return zip.getEntry(folder + name) != null;
  }

  private ZipEntry entry(String name) throws MalformedWeights {
    if (!has(name)) {
      throw new MalformedWeights("it is a zip without %s, so torch.save did not write it", name);
    }
    return zip.getEntry(folder + name);
  }
}
