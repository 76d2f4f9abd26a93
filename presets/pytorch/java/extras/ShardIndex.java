package org.bytedeco.pytorch.extras;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** A file such as {@code model.safetensors.index.json}, which says which shard has each tensor. */
final class ShardIndex {
  interface Opener {
    Object readTree(Path shard) throws IOException;
  }

  private ShardIndex() {}

  static Map<Object, Object> readTree(Path index, Opener opener, Allowance allowance)
      throws IOException {
    // By real path, so that no file is loaded once for each of its names.
    Map<Path, Object> shards = new HashMap<>();
    Map<Object, Object> tensors = new LinkedHashMap<>();
    for (Map.Entry<String, String> place : weightMap(index, allowance).entrySet()) {
      String name = place.getValue();
      Path file = find(index, name);
      if (!shards.containsKey(file)) {
        try {
          shards.put(file, opener.readTree(file));
        } catch (MalformedWeights e) {
          throw new MalformedWeights("in its shard %s, %s", name, e.getMessage());
        }
      }
      if (!(shards.get(file) instanceof Map<?, ?> shard
          && shard.get(place.getKey()) instanceof StoredTensor tensor)) {
        throw new MalformedWeights("its shard %s has no tensor %s", name, place.getKey());
      }
      tensors.put(place.getKey(), tensor);
    }
    return tensors;
  }

  private static Map<String, String> weightMap(Path index, Allowance allowance) throws IOException {
    Map<String, String> places = new LinkedHashMap<>();
    try (FileChannel file = FileChannel.open(index)) {
      if (file.size() > Json.MOST_BYTES) {
        throw new MalformedWeights("it is too large for an index of shards");
      }
      Json.read(
          Json.bytes(file, file.size(), allowance),
          (json, field) -> {
            if (field.equals("weight_map")) {
              json.object(
                  "its weight_map",
                  (place, name) -> places.put(name, place.string("the shard of " + name)));
            } else {
              json.skip();
            }
          });
    }
    if (places.isEmpty()) {
      throw new MalformedWeights("it has no weight_map, so it is not an index of shards");
    }
    return places;
  }

  /** A shard may be a link to anywhere, as it is in Hugging Face's cache. */
  private static Path find(Path index, String name) throws IOException {
    Path relative;
    try {
      relative = index.getFileSystem().getPath(name).normalize();
    } catch (InvalidPathException e) {
      throw new MalformedWeights("it has a shard whose name no file can have");
    }
    if (relative.getRoot() != null || relative.startsWith("..")) {
      throw new MalformedWeights("its shard %s is outside its folder", name);
    }
    Path file = index.resolveSibling(relative);
    if (!Files.isRegularFile(file)) {
      throw new MalformedWeights("its shard %s is missing. Copy or download that too.", name);
    }
    return file.toRealPath();
  }
}
