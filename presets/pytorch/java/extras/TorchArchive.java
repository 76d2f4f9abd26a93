package org.bytedeco.pytorch.extras;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * The format of {@code torch.save}: a zip of a pickle and an entry for each storage. libtorch's own
 * {@code pickle_load} needs the whole file in memory.
 */
final class TorchArchive {
  private static final byte[] MAGIC = {'P', 'K', 3, 4};
  private static final long MOST_PICKLE_BYTES = 100_000_000;

  private final ZipFile zip;
  private final long fileSize;
  private final Allowance allowance;

  /** The one folder that holds everything, named after the file as it was first saved. */
  private final String folder;

  private final Map<String, StoredBytes> storages = new HashMap<>();
  private long storedBytes;

  private TorchArchive(ZipFile zip, long fileSize, Allowance allowance) {
    this.zip = zip;
    this.fileSize = fileSize;
    this.allowance = allowance;
    String first = zip.stream().findFirst().map(ZipEntry::getName).orElse("");
    folder = first.substring(0, first.indexOf('/') + 1);
  }

  static boolean starts(byte[] start) {
    return Arrays.equals(start, 0, MAGIC.length, MAGIC, 0, MAGIC.length);
  }

  static ZipFile open(Path file) throws IOException {
    try {
      return new ZipFile(file.toFile());
    } catch (RuntimeException | OutOfMemoryError e) {
      // Older JDKs size an array by the count that the zip claims, before they check it.
      throw new ZipException("its directory cannot be read");
    }
  }

  static Object readTree(ZipFile zip, long fileSize, Allowance allowance) throws IOException {
    try {
      return new TorchArchive(zip, fileSize, allowance).tree();
    } catch (IllegalArgumentException e) {
      // They also decode an entry's comment only when the entry is asked for.
      throw new ZipException(e.getMessage());
    }
  }

  private Object tree() throws IOException {
    if (has("constants.pkl")) {
      throw new MalformedWeights("it is a TorchScript model. Open it with global.torch.load.");
    }
    if (has("archive_format")) {
      throw new MalformedWeights("it is a .pt2 package. Open it with AOTIModelPackageLoader.");
    }
    if (has("byteorder") && !new String(small("byteorder"), UTF_8).equals("little")) {
      throw new MalformedWeights("it is big-endian. Load and save it again in Python.");
    }
    return PickleReader.read(small("data.pkl"), this::storage, allowance);
  }

  /** Loading allocates no more than the file's size. */
  private StoredBytes storage(String key, long size) throws MalformedWeights {
    StoredBytes bytes = storages.get(key);
    boolean isNew = bytes == null;
    if (isNew) {
      bytes = entry("data/" + key);
      storages.put(key, bytes);
    }
    if (bytes.size() != size) {
      throw new MalformedWeights(
          "%s should have %d bytes, but has %d", bytes.name(), size, bytes.size());
    }
    if (isNew && size > fileSize - storedBytes) {
      throw new MalformedWeights(
          "its tensors are larger than the file. If it was compressed, use the original.");
    }
    storedBytes += isNew ? size : 0;
    return bytes;
  }

  private byte[] small(String name) throws IOException {
    StoredBytes bytes = entry(name);
    if (bytes.size() < 0 || bytes.size() > Math.min(fileSize, MOST_PICKLE_BYTES)) {
      throw new MalformedWeights("%s claims %d bytes, which is too many", name, bytes.size());
    }
    allowance.grant(bytes.size());
    allowance.spend(bytes.size());
    return bytes.readArray();
  }

  private boolean has(String name) {
    return zip.getEntry(folder + name) != null;
  }

  private StoredBytes entry(String name) throws MalformedWeights {
    ZipEntry entry = zip.getEntry(folder + name);
    if (entry == null) {
      throw new MalformedWeights("it is a zip without %s, so torch.save did not write it", name);
    }
    return new StoredBytes(
        entry.getName(),
        entry.getSize(),
        entry.getCrc(),
        position -> {
          InputStream input = zip.getInputStream(entry);
          input.skipNBytes(position);
          return Channels.newChannel(input);
        });
  }
}
