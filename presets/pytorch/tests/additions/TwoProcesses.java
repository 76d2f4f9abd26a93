import static org.bytedeco.pytorch.global.torch.*;
import static support.Checks.show;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

  /** Joins a group of one, and looks at where it listens. */
  static class Alone {
    public static void main(String[] args) throws IOException {
      try (DataParallel ranks = DataParallel.fromEnvironment(LONG)) {
        int port = Integer.parseInt(System.getenv("MASTER_PORT"));
        show(
            "port is free on 127.0.0.1, .2",
            isFree("127.0.0.1", port) + " " + isFree("127.0.0.2", port));
      } catch (IllegalStateException e) {
        System.out.println(e.getMessage().replace(System.getenv("MASTER_PORT") + " of", "P of"));
      }
    }

    private static boolean isFree(String address, int port) throws IOException {
      try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getByName(address))) {
        return true;
      } catch (BindException e) {
        return false;
      }
    }
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    training();
    troubles();
    alone(variables(0, 1, freePort()));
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

  private static void alone(Map<String, String> variables) throws IOException {
    try (Jvm jvm = Jvm.start(variables, Alone.class)) {
      System.out.println(jvm.line());
    }
  }

  private static Map<String, String> variables(int rank, int size, int port) {
    return new HashMap<>(
        Map.of(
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
