import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.Objects;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Finds a model's files in a folder, or downloads them once from Hugging Face. */
final class Hub {
  private static final String NAME = "\\w[\\w.-]*(/\\w[\\w.-]*)?";
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private Hub() {}

  static Path folder(String model, String... files) throws IOException, InterruptedException {
    if (Files.isDirectory(Path.of(model))) {
      return Path.of(model);
    }
    if (!model.matches(NAME)) {
      throw new IOException(model + " is neither a folder nor a name like distilbert/distilgpt2");
    }
    String endpoint = setting("HF_ENDPOINT", "https://huggingface.co").replaceAll("/+$", "");
    Path folder = cache().resolve("hub").resolve(model);
    for (String file : files) {
      if (!Files.exists(folder.resolve(file))) {
        download(
            URI.create(endpoint + "/" + model + "/resolve/main/" + file), folder.resolve(file));
      }
    }
    return folder;
  }

  private static Path cache() {
    String caches = setting("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache");
    return Path.of(setting("SUNDA_CACHE", caches + "/sunda"));
  }

  private static void download(URI source, Path target) throws IOException, InterruptedException {
    System.err.println("Downloading " + source);
    Path partial =
        Files.createTempFile(Files.createDirectories(target.getParent()), "", ".partial");
    try {
      HttpClient client =
          HttpClient.newBuilder()
              .followRedirects(HttpClient.Redirect.NORMAL)
              .sslContext(trust())
              .build();
      HttpRequest request = HttpRequest.newBuilder(source).timeout(PATIENCE).build();
      int status = client.send(request, HttpResponse.BodyHandlers.ofFile(partial)).statusCode();
      if (status != 200) {
        throw new IOException(
            source + " answered " + status + ". Check the name, or give a folder.");
      }
      Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (GeneralSecurityException e) {
      throw new IOException("Cannot read the certificates of SSL_CERT_FILE", e);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  /** Java ignores SSL_CERT_FILE, which is how a machine behind a proxy names its roots. */
  private static SSLContext trust() throws IOException, GeneralSecurityException {
    String file = setting("SSL_CERT_FILE", "");
    if (file.isEmpty()) {
      return SSLContext.getDefault();
    }
    KeyStore roots = KeyStore.getInstance(KeyStore.getDefaultType());
    roots.load(null, null);
    try (InputStream input = Files.newInputStream(Path.of(file))) {
      for (Certificate root : CertificateFactory.getInstance("X.509").generateCertificates(input)) {
        roots.setCertificateEntry("root" + roots.size(), root);
      }
    }
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(roots);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }

  private static String setting(String variable, String otherwise) {
    String value = Objects.requireNonNullElse(System.getenv(variable), "");
    return value.isEmpty() ? otherwise : value;
  }
}
