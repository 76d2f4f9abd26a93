import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.function.Predicate;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Asks the hub about files, and downloads them. */
final class HubClient implements AutoCloseable {
  /**
   * A file on a model's main branch.
   *
   * @param etag names its content
   * @param size -1 if the hub does not say
   */
  record Remote(URI address, String commit, String etag, long size) {}

  private static final Duration CONNECTING = Duration.ofSeconds(10);
  private static final Duration ANSWERING = Duration.ofMinutes(5);
  private static final int MOST_REDIRECTS = 10;

  private final HubSettings settings;
  private final HttpClient client;

  HubClient(HubSettings settings) throws IOException {
    this.settings = settings;
    try {
      client = HttpClient.newBuilder().connectTimeout(CONNECTING).sslContext(trust()).build();
    } catch (GeneralSecurityException e) {
      throw new IOException("Cannot read the certificates of SSL_CERT_FILE", e);
    }
  }

  Remote describe(String model, String file) throws IOException, InterruptedException {
    URI address = URI.create(settings.endpoint() + "/" + model + "/resolve/main/" + file);
    // The hub describes a file in the answer that redirects to where it is stored.
    HttpResponse<Void> answer =
        follow(
            "HEAD",
            address,
            HttpResponse.BodyHandlers.discarding(),
            headers -> headers.firstValue("X-Linked-Etag").isPresent());
    HttpHeaders headers = answer.headers();
    String commit = headers.firstValue("X-Repo-Commit").orElse("");
    String etag =
        headers
            .firstValue("X-Linked-Etag")
            .or(() -> headers.firstValue("ETag"))
            .orElse("")
            .replaceAll("^W/|\"", "");
    // Both become names of files.
    if (!commit.matches("\\w+") || !etag.matches("\\w[\\w.-]*")) {
      throw new IOException(address + " did not answer as a hub does. Check HF_ENDPOINT.");
    }
    long length = isRedirect(answer) ? -1 : headers.firstValueAsLong("Content-Length").orElse(-1);
    return new Remote(
        address, commit, etag, headers.firstValueAsLong("X-Linked-Size").orElse(length));
  }

  void download(Remote file, Path target) throws IOException, InterruptedException {
    System.err.println("Downloading " + file.address);
    HttpResponse.BodyHandler<Path> toFile =
        answer ->
            answer.statusCode() == 200
                ? HttpResponse.BodySubscribers.ofFile(target)
                : HttpResponse.BodySubscribers.replacing(target);
    follow("GET", file.address, toFile, headers -> false);
    if (file.size >= 0 && Files.size(target) != file.size) {
      throw new IOException(
          "%s gave %d bytes of %d. Try again."
              .formatted(file.address, Files.size(target), file.size));
    }
  }

  @Override
  public void close() {
    client.shutdownNow();
  }

  /** Follows redirects itself, so that the token goes to the hub and to nobody else. */
  private <T> HttpResponse<T> follow(
      String method, URI start, HttpResponse.BodyHandler<T> body, Predicate<HttpHeaders> isEnough)
      throws IOException, InterruptedException {
    URI address = start;
    for (int i = 0; i <= MOST_REDIRECTS; i++) {
      HttpResponse<T> answer = send(method, address, body);
      if (answer.statusCode() == 200 || (isRedirect(answer) && isEnough.test(answer.headers()))) {
        return answer;
      }
      if (!isRedirect(answer)) {
        throw refusal(start, answer.statusCode());
      }
      address = address.resolve(answer.headers().firstValue("Location").orElseThrow());
      if (start.getScheme().equals("https") && !"https".equals(address.getScheme())) {
        throw new IOException(start + " redirects to an address without encryption");
      }
    }
    throw new IOException(start + " redirects without end");
  }

  private <T> HttpResponse<T> send(String method, URI address, HttpResponse.BodyHandler<T> body)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(address)
            .method(method, HttpRequest.BodyPublishers.noBody())
            .timeout(ANSWERING);
    if (address.resolve("/").equals(settings.endpoint().resolve("/"))) {
      settings.token().ifPresent(token -> request.header("Authorization", "Bearer " + token));
    }
    try {
      return client.send(request.build(), body);
    } catch (IOException e) {
      throw new IOException("The connection to " + address.getAuthority() + " failed: " + e, e);
    }
  }

  private static boolean isRedirect(HttpResponse<?> answer) {
    return answer.statusCode() / 100 == 3 && answer.headers().firstValue("Location").isPresent();
  }

  private static IOException refusal(URI address, int status) {
    String advice =
        status == 401 || status == 403
            ? "Check the name, and set HF_TOKEN if the model is private or gated."
            : "Check the name, or give a folder.";
    return new IOException(address + " answered " + status + ". " + advice);
  }

  private SSLContext trust() throws IOException, GeneralSecurityException {
    if (settings.certificates().isEmpty()) {
      return SSLContext.getDefault();
    }
    KeyStore roots = KeyStore.getInstance(KeyStore.getDefaultType());
    roots.load(null, null);
    try (InputStream input = Files.newInputStream(settings.certificates().get())) {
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
}
