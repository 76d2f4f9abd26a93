import static org.bytedeco.pytorch.global.torch.*;
import static support.Checks.show;

import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bytedeco.pytorch.*;
import org.bytedeco.pytorch.extras.DataParallel;
import org.bytedeco.pytorch.extras.Weights;

/** Data-parallel training in JVMs that meet on loopback. */
public class TwoProcesses {
  private static final Duration LONG = Duration.ofMinutes(2);

  /** Each step is a way for ranks to disagree. Rank 0 reports. */
  static class Troubled {
    public static void main(String[] args) throws IOException {
      LinearImpl net = new LinearImpl(1, 1);
      try (DataParallel ranks = DataParallel.fromEnvironment(LONG)) {
        Failures.expect(
            "different modules",
            "modules differ",
            () -> ranks.broadcast(new LinearImpl(1, 1 + ranks.rank())));
        if (ranks.rank() == 1) {
          net.weight().sum().backward();
        }
        ranks.averageGradients(net);
        show("a gradient on one rank", Text.of(net.weight().grad()));
        show("and on none", net.bias().grad().defined());
      }
      DataParallel patient = DataParallel.fromEnvironment(LONG);
      DataParallel impatient = DataParallel.fromEnvironment(Duration.ofSeconds(4));
      if (patient.rank() == 1) {
        System.in.read();
      }
      Failures.expect(
          "a silent peer", "Timed out waiting 4000ms", () -> impatient.averageGradients(net));
      Failures.expect("a killed peer", "by peer", () -> patient.averageGradients(net));
      patient.close();
      impatient.close();
    }
  }

  /** Has no peer. */
  static class Alone {
    public static void main(String[] args) {
      try (DataParallel ranks = DataParallel.fromEnvironment(Duration.ofSeconds(1))) {
        System.out.println("joined");
      } catch (IllegalStateException e) {
        System.out.println(e.getMessage().replace(System.getenv("MASTER_PORT") + " of", "P of"));
      }
    }
  }

  /** Starts before the master has a name, and joins two groups at once and then a third. */
  static class Early {
    public static void main(String[] args) throws IOException {
      Thread main = Thread.currentThread();
      Thread.ofPlatform().daemon().start(() -> nameMasterOnceAsked(main));
      try (DataParallel first = DataParallel.fromEnvironment(LONG);
          DataParallel second = DataParallel.fromEnvironment(LONG)) {
        show("two groups", mean(second) + " " + mean(first));
      }
      try (DataParallel third = DataParallel.fromEnvironment(LONG)) {
        show("a third after them", mean(third));
      }
    }

    private static void nameMasterOnceAsked(Thread main) {
      try {
        while (Stream.of(main.getStackTrace())
            .noneMatch(at -> at.getMethodName().equals("pause"))) {
          Thread.sleep(10);
        }
        Files.writeString(Path.of("hosts" + System.getenv("RANK")), "127.0.0.1 master.test\n");
      } catch (IOException | InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }

    private static String mean(DataParallel ranks) {
      LinearImpl net = new LinearImpl(1, 1);
      net.weight().mul(1 + ranks.rank()).sum().backward();
      ranks.averageGradients(net);
      return Text.of(net.weight().grad());
    }
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    training();
    troubles();
    early();
    alone(variables(0, 1, freePort()));
    alone(variables(0, 2, freePort()));
    alone(variables(1, 2, freePort()));
    alone(byName(variables(0, 1, freePort()), "no-hosts"));
    alone(variables(2, 2, freePort()));
    Map<String, String> incomplete = variables(0, 1, freePort());
    incomplete.remove("MASTER_ADDR");
    alone(incomplete);
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      alone(variables(0, 1, taken.getLocalPort()));
    }
  }

  private static void training() throws IOException, InterruptedException {
    int port = freePort();
    try (Jvm first = Jvm.start(variables(0, 2, port), TrainInParallel.class, "0.pt");
        Jvm second = Jvm.start(variables(1, 2, port), TrainInParallel.class, "1.pt")) {
      show("exit", first.process().waitFor() + " " + second.process().waitFor());
    }
    SequentialImpl model = TrainInParallel.model(0);
    SGD optimiser = TrainInParallel.optimiser(model);
    for (int step = 0; step < TrainInParallel.STEPS; step++) {
      optimiser.zero_grad();
      TrainInParallel.loss(model, TrainInParallel.batch(step)).backward();
      optimiser.step();
    }
    Map<String, Tensor> first = Weights.load(Path.of("0.pt"));
    Map<String, Tensor> second = Weights.load(Path.of("1.pt"));
    Weights.stateDict(model)
        .forEach(
            (name, whole) ->
                System.out.printf(
                    "%s: equal %s, as one process %s%n",
                    name,
                    first.get(name).equal(second.get(name)),
                    first.get(name).allclose(whole, 1e-4, 1e-5)));
  }

  /** This process serves the store, as torchrun does. */
  private static void troubles() throws IOException, InterruptedException {
    LoopbackSocket socket = LoopbackSocket.open();
    TCPStoreOptions options = new TCPStoreOptions().port(socket.port()).isServer(true);
    options.masterListenFd(new IntOptional(socket.descriptor()));
    int port = Short.toUnsignedInt(socket.port());
    List<Map<String, String>> ranks = List.of(variables(0, 2, port), variables(1, 2, port));
    ranks.forEach(each -> each.put("TORCHELASTIC_USE_AGENT_STORE", "True"));
    try (TCPStore store = new TCPStore("127.0.0.1", options);
        Jvm survivor = Jvm.start(ranks.get(0), Troubled.class);
        Jvm victim = Jvm.start(ranks.get(1), Troubled.class)) {
      for (String line = survivor.line(); line != null; line = survivor.line()) {
        System.out.println(line);
        if (line.startsWith("a silent peer")) {
          victim.process().toHandle().destroyForcibly();
        }
      }
      show("the survivor's exit", survivor.process().waitFor());
    }
  }

  private static void early() throws IOException, InterruptedException {
    int port = freePort();
    try (Jvm first = Jvm.start(byName(variables(0, 2, port), "hosts0"), Early.class)) {
      while (!answers(port) && first.process().isAlive()) {
        Thread.sleep(10);
      }
      show("rank 0 leaves the port free on 127.0.0.2", isFree("127.0.0.2", port));
      try (Jvm second = Jvm.start(byName(variables(1, 2, port), "hosts1"), Early.class)) {
        System.out.println(first.line() + "\n" + first.line());
        show("exit", first.process().waitFor() + " " + second.process().waitFor());
      }
    }
    try (Stream<Path> files = Files.list(Path.of(""))) {
      show("stores left", files.filter(file -> file.toString().contains("store")).count());
    }
  }

  /** The JVM then looks names up in this file alone, and asks no server. */
  private static Map<String, String> byName(Map<String, String> variables, String hosts) {
    variables.put("MASTER_ADDR", "master.test");
    variables.merge(
        "JDK_JAVA_OPTIONS",
        " -Djdk.net.hosts.file=" + hosts + " -Dsun.net.inetaddr.negative.ttl=0",
        String::concat);
    return variables;
  }

  /** A connection to a port that nothing has can meet itself. */
  private static boolean answers(int port) throws IOException {
    try (Socket socket = new Socket("127.0.0.1", port)) {
      return socket.getLocalPort() != port;
    } catch (ConnectException e) {
      return false;
    }
  }

  private static boolean isFree(String address, int port) throws IOException {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getByName(address))) {
      return true;
    } catch (BindException e) {
      return false;
    }
  }

  private static void alone(Map<String, String> variables) throws IOException {
    try (Jvm jvm = Jvm.start(variables, Alone.class)) {
      System.out.println(jvm.line());
    }
  }

  private static Map<String, String> variables(int rank, int size, int port) {
    return new HashMap<>(
        Map.of(
            "JDK_JAVA_OPTIONS", "-Djava.io.tmpdir=.",
            "RANK", "" + rank,
            "WORLD_SIZE", "" + size,
            "MASTER_ADDR", "127.0.0.1",
            "MASTER_PORT", "" + port));
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      return socket.getLocalPort();
    }
  }
}
