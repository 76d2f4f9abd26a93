import static java.nio.charset.StandardCharsets.UTF_8;
import static support.Checks.show;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** The hub example, against a hub on loopback that keeps its large files on a second server. */
public class HubCache implements AutoCloseable {
  static final String MODEL = "spice/nutmeg";
  static final String[] FILES = {"config.json", "model.safetensors"};

  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final HttpServer hub = serve("127.0.0.1", this::answer);
  private final HttpServer storage =
      serve("127.0.0.2", exchange -> send(exchange, "storage", 200, "weights"));
  private volatile String commit = "a".repeat(40);
  private volatile String config = "first";
  private volatile String claimedSize = "7";

  HubCache() throws IOException {}

  public static void main(String[] args) throws IOException, InterruptedException {
    try (HubCache test = new HubCache()) {
      test.run();
    }
  }

  String endpoint() {
    return address(hub);
  }

  @Override
  public void close() {
    hub.stop(0);
    storage.stop(0);
  }

  private void run() throws IOException, InterruptedException {
    fetch("offline, with nothing", "HF_HUB_OFFLINE", "1");
    fetch("with no token");
    claimedSize = "8";
    fetch("cut short", "HF_TOKEN", "open");
    claimedSize = "7";
    fetch("with a token", "HF_TOKEN", "open");
    Files.writeString(Path.of("home/.cache/huggingface/token"), "open\n");
    fetch("again, with the token in its file");
    fetch("with the token turned off", "HF_HUB_DISABLE_IMPLICIT_TOKEN", "1");
    commit = "b".repeat(40);
    config = "second";
    fetch("offline", "TRANSFORMERS_OFFLINE", "yes");
    fetch("after a change");
    list(Path.of("home/.cache/huggingface/hub"));
    fetch("another home", "HF_HOME", "~/other", "HF_TOKEN", "open");
    fetch("its cache by name", "HF_HUB_CACHE", "home/other/hub", "HF_HUB_OFFLINE", "true");
    commit = "../outside";
    fetch("a commit that is a path", "HF_HUB_CACHE", "empty");
    hub.stop(0);
    fetch("with the hub down");
  }

  private void fetch(String what, String... pairs) throws InterruptedException {
    Map<String, String> variables =
        new HashMap<>(Map.of("HOME", "home", "HF_ENDPOINT", endpoint()));
    for (int i = 0; i < pairs.length; i += 2) {
      variables.put(pairs[i], pairs[i + 1]);
    }
    requests.clear();
    try {
      Path folder = Hub.folder(new HubSettings(variables), MODEL, FILES);
      String first = Files.readString(folder.resolve(FILES[0]));
      show(what + ":", first + " " + Files.readString(folder.resolve(FILES[1])));
    } catch (IOException e) {
      show(what + ":", e.getMessage().replace(endpoint(), "HUB"));
    }
    requests.stream()
        .filter(request -> request.contains("GET"))
        .forEach(request -> System.out.println("  " + request));
    show("  requests", requests.size());
  }

  private static void list(Path cache) throws IOException {
    try (Stream<Path> files = Files.walk(cache)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        boolean isLink = Files.isSymbolicLink(file);
        show(
            cache.relativize(file).toString(),
            isLink ? "-> " + Files.readSymbolicLink(file) : Files.readString(file));
      }
    }
  }

  private void answer(HttpExchange exchange) throws IOException {
    Headers headers = exchange.getResponseHeaders();
    if (!"Bearer open".equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
      send(exchange, "hub", 401, "no");
      return;
    }
    headers.add("X-Repo-Commit", commit);
    if (exchange.getRequestURI().getPath().endsWith(FILES[0])) {
      headers.add("ETag", "W/\"" + config + "-tag\"");
      send(exchange, "hub", 200, config);
    } else {
      headers.add("X-Linked-Etag", "\"large-tag\"");
      headers.add("X-Linked-Size", claimedSize);
      headers.add("Location", address(storage) + "/large");
      send(exchange, "hub", 302, "it is elsewhere");
    }
  }

  private void send(HttpExchange exchange, String server, int status, String text)
      throws IOException {
    String method = exchange.getRequestMethod();
    boolean hasToken = exchange.getRequestHeaders().containsKey("Authorization");
    requests.add(
        "%s: %s %s, token %s".formatted(server, method, exchange.getRequestURI(), hasToken));
    try (exchange) {
      byte[] body = text.getBytes(UTF_8);
      if (method.equals("HEAD")) {
        exchange.getResponseHeaders().add("Content-Length", "" + body.length);
        exchange.sendResponseHeaders(status, -1);
      } else {
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
      }
    }
  }

  private static HttpServer serve(String host, HttpHandler handler) throws IOException {
    InetSocketAddress address = new InetSocketAddress(InetAddress.getByName(host), 0);
    HttpServer server = HttpServer.create(address, 0, "/", handler);
    server.start();
    return server;
  }

  private static String address(HttpServer server) {
    return "http://" + server.getAddress().getHostString() + ":" + server.getAddress().getPort();
  }
}
