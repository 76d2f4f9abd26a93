import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The environment variables of Python's huggingface_hub, with its defaults. */
record HubSettings(Map<String, String> variables) {
  URI endpoint() {
    return URI.create(text("HF_ENDPOINT").orElse("https://huggingface.co").replaceAll("/+$", ""));
  }

  Path cache() {
    return path("HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE").orElse(home().resolve("hub"));
  }

  boolean isOffline() {
    return isOn("HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE");
  }

  /** The file is the one that {@code hf auth login} writes. */
  Optional<String> token() throws IOException {
    if (isOn("HF_HUB_DISABLE_IMPLICIT_TOKEN")) {
      return Optional.empty();
    }
    Optional<String> token = text("HF_TOKEN", "HUGGING_FACE_HUB_TOKEN");
    Path file = path("HF_TOKEN_PATH").orElse(home().resolve("token"));
    if (token.isEmpty() && Files.isRegularFile(file)) {
      token = Optional.of(Files.readString(file));
    }
    return token.map(text -> text.replaceAll("\\s", "")).filter(text -> !text.isEmpty());
  }

  /** Java ignores SSL_CERT_FILE, which is how a machine behind a proxy names its roots. */
  Optional<Path> certificates() {
    return path("SSL_CERT_FILE");
  }

  /** The variables may hold a token. */
  @Override
  public String toString() {
    return "HubSettings of " + endpoint();
  }

  private Path home() {
    Path caches = path("XDG_CACHE_HOME").orElse(userHome().resolve(".cache"));
    return path("HF_HOME").orElse(caches.resolve("huggingface"));
  }

  private Path userHome() {
    return Path.of(text("HOME").orElse(System.getProperty("user.home")));
  }

  private boolean isOn(String... names) {
    String value = text(names).orElse("").toUpperCase(Locale.ROOT);
    return List.of("1", "ON", "YES", "TRUE").contains(value);
  }

  private Optional<Path> path(String... names) {
    return text(names)
        .map(text -> text.startsWith("~/") ? userHome().resolve(text.substring(2)) : Path.of(text));
  }

  /** The first of the variables that is set. */
  private Optional<String> text(String... names) {
    return Stream.of(names)
        .map(name -> variables.getOrDefault(name, ""))
        .filter(value -> !value.isEmpty())
        .findFirst();
  }
}
