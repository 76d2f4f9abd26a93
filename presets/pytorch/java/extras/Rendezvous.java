package org.bytedeco.pytorch.extras;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.bytedeco.javacpp.chrono.Milliseconds;
import org.bytedeco.pytorch.PrefixStore;
import org.bytedeco.pytorch.ProcessGroupGloo;
import org.bytedeco.pytorch.Store;
import org.bytedeco.pytorch.TCPStore;
import org.bytedeco.pytorch.TCPStoreOptions;

/** Finds the other processes, as Python's {@code init_process_group("gloo")} does. */
final class Rendezvous {
  private static final int LAST_PORT = 65_535;

  /** A TCPStore outlives a group, so each that a process joins needs keys of its own. */
  private static final AtomicInteger GROUPS = new AtomicInteger();

  /** Serves until the process ends, as a peer may come for the next group before this rank does. */
  private static TCPStore server;

  private Rendezvous() {}

  static ProcessGroupGloo join(Duration timeout) {
    int size = number("WORLD_SIZE", 1, Integer.MAX_VALUE);
    int rank = number("RANK", 0, size - 1);
    int port = number("MASTER_PORT", 1, LAST_PORT);
    Deadline deadline = new Deadline(timeout);
    InetSocketAddress master = new InetSocketAddress(master(deadline), port);
    Milliseconds patience = new Milliseconds(timeout.toMillis());
    ProcessGroupGloo.Options options = ProcessGroupGloo.Options.create();
    options.timeout(patience);
    addDevices(options, master.getAddress());
    // torchrun serves a store itself, and keeps it when it restarts the processes.
    boolean hasAgent = "True".equals(System.getenv("TORCHELASTIC_USE_AGENT_STORE"));
    Store store =
        master.getAddress().isLoopbackAddress() && !hasAgent
            ? LocalStore.join(master, rank, size, deadline, patience)
            : tcpStore(master, rank == 0 && !hasAgent, patience);
    return new ProcessGroupGloo(store, rank, size, options);
  }

  private static Store tcpStore(InetSocketAddress master, boolean isServer, Milliseconds timeout) {
    String host = master.getAddress().getHostAddress();
    TCPStoreOptions options = new TCPStoreOptions().port((short) master.getPort()).timeout(timeout);
    if (isServer) {
      serve(host, options);
    }
    String attempt = System.getenv().getOrDefault("TORCHELASTIC_RESTART_COUNT", "0");
    return new PrefixStore(
        "java/" + attempt + "/" + GROUPS.getAndIncrement(),
        new TCPStore(host, options.isServer(false)));
  }

  private static synchronized void serve(String host, TCPStoreOptions options) {
    if (server == null) {
      server = new TCPStore(host, options.isServer(true).multiTenant(true)).retainReference();
    }
  }

  private static void addDevices(ProcessGroupGloo.Options options, InetAddress master) {
    String interfaces = System.getenv().getOrDefault("GLOO_SOCKET_IFNAME", "");
    if (!interfaces.isEmpty()) {
      for (String name : interfaces.split(",")) {
        options.devices().push_back(ProcessGroupGloo.createDeviceForInterface(name));
      }
    } else if (master.isLoopbackAddress()) {
      options
          .devices()
          .push_back(ProcessGroupGloo.createDeviceForHostname(master.getHostAddress()));
    } else {
      options.devices().push_back(ProcessGroupGloo.createDefaultDevice());
    }
  }

  /** In a cluster, a name often appears only once its machine has started. */
  private static InetAddress master(Deadline deadline) {
    String host = variable("MASTER_ADDR");
    while (true) {
      try {
        return InetAddress.getByName(host);
      } catch (UnknownHostException e) {
        deadline.pause("MASTER_ADDR, " + host + ", to name a host", e);
      }
    }
  }

  private static int number(String name, int least, int most) {
    String text = variable(name);
    long number = text.matches("\\d{1,10}") ? Long.parseLong(text) : -1;
    if (number < least || number > most) {
      throw new IllegalStateException(
          "%s is %s, but must be from %d to %d".formatted(name, text, least, most));
    }
    return (int) number;
  }

  private static String variable(String name) {
    String value = System.getenv().getOrDefault(name, "");
    if (value.isEmpty()) {
      throw new IllegalStateException(
          name + " is not set. Give each process RANK, WORLD_SIZE, MASTER_ADDR and MASTER_PORT.");
    }
    return value;
  }
}
