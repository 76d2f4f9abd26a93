import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Finds a model's files in a folder, or in the cache that Python's huggingface_hub keeps, and
 * downloads what that lacks. There, {@code blobs/ETAG} has a file's content, {@code
 * snapshots/COMMIT/NAME} links to it, and {@code refs/main} names the last commit that was seen.
 */
final class Hub {
  private static final String NAME = "\\w[\\w.-]*(/\\w[\\w.-]*)?";

  private interface Writer {
    void write(Path file) throws IOException, InterruptedException;
  }

  private final String model;
  private final Path store;

  private Hub(String model, Path cache) {
    this.model = model;
    store = cache.resolve("models--" + model.replace("/", "--"));
  }

  static Path folder(String model, String... files) throws IOException, InterruptedException {
    return folder(new HubSettings(System.getenv()), model, files);
  }

  static Path folder(HubSettings settings, String model, String... files)
      throws IOException, InterruptedException {
    if (Files.isDirectory(Path.of(model))) {
      return Path.of(model);
    }
    if (!model.matches(NAME)) {
      throw new IOException(model + " is neither a folder nor a name like distilbert/distilgpt2");
    }
    Hub hub = new Hub(model, settings.cache());
    if (settings.isOffline()) {
      String problem = "%s is not whole in %s. To download it, unset HF_HUB_OFFLINE.";
      return hub.cached(files)
          .orElseThrow(() -> new IOException(problem.formatted(model, settings.cache())));
    }
    try (HubClient client = new HubClient(settings)) {
      return hub.update(client, files);
    } catch (IOException e) {
      Path older = hub.cached(files).orElseThrow(() -> e);
      System.err.println("Using the copy in the cache. " + e.getMessage());
      return older;
    }
  }

  private Optional<Path> cached(String... files) throws IOException {
    Path main = store.resolve("refs/main");
    if (!Files.exists(main)) {
      return Optional.empty();
    }
    return Optional.of(snapshot(Files.readString(main).strip()))
        .filter(folder -> Stream.of(files).map(folder::resolve).allMatch(Files::exists));
  }

  private Path update(HubClient client, String... files) throws IOException, InterruptedException {
    Map<String, HubClient.Remote> remotes = new LinkedHashMap<>();
    for (String file : files) {
      remotes.put(file, client.describe(model, file));
    }
    String commit = remotes.get(files[0]).commit();
    if (!remotes.values().stream().allMatch(remote -> remote.commit().equals(commit))) {
      throw new IOException(model + " has just changed on the hub. Try again.");
    }
    for (String file : files) {
      Path link = snapshot(commit).resolve(file);
      if (!Files.exists(link)) {
        HubClient.Remote remote = remotes.get(file);
        Path blob = store.resolve("blobs").resolve(remote.etag());
        if (!Files.exists(blob)) {
          writeWhole(blob, partial -> client.download(remote, partial));
        }
        writeWhole(link, partial -> link(partial, blob));
      }
    }
    if (!cached(files).equals(Optional.of(snapshot(commit)))) {
      writeWhole(store.resolve("refs/main"), partial -> Files.writeString(partial, commit));
    }
    return snapshot(commit);
  }

  private Path snapshot(String commit) {
    return store.resolve("snapshots").resolve(commit);
  }

  private static void link(Path link, Path blob) throws IOException {
    try {
      Files.createSymbolicLink(link, link.getParent().relativize(blob));
    } catch (FileSystemException | UnsupportedOperationException e) {
      // Windows lets few users make links.
      Files.copy(blob, link);
    }
  }

  /** Other programs use the cache at the same time, and must never see a part of a file. */
  private static void writeWhole(Path file, Writer writer)
      throws IOException, InterruptedException {
    Files.createDirectories(file.getParent());
    Path partial = file.resolveSibling(UUID.randomUUID() + ".incomplete");
    try {
      writer.write(partial);
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }
}
