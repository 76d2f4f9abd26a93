package org.bytedeco.pytorch.extras;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.bytedeco.javacpp.chrono.Milliseconds;
import org.bytedeco.pytorch.IntOptional;
import org.bytedeco.pytorch.PrefixStore;
import org.bytedeco.pytorch.ProcessGroupGloo;
import org.bytedeco.pytorch.Store;
import org.bytedeco.pytorch.TCPStore;
import org.bytedeco.pytorch.TCPStoreOptions;

/** Finds the other processes, as Python's {@code init_process_group("gloo")} does. */
final class Rendezvous {
  private static final int LAST_PORT = 65_535;

  /** torchrun's store outlives a group, so each that a process joins needs keys of its own. */
  private static final AtomicInteger GROUPS = new AtomicInteger();

  private Rendezvous() {}

  static ProcessGroupGloo join(Duration timeout) {
    int size = number("WORLD_SIZE", 1, Integer.MAX_VALUE);
    int rank = number("RANK", 0, size - 1);
    int port = number("MASTER_PORT", 1, LAST_PORT);
    InetAddress master = master();
    Milliseconds patience = new Milliseconds(timeout.toMillis());
    ProcessGroupGloo.Options options = ProcessGroupGloo.Options.create();
    options.timeout(patience);
    addDevices(options, master);
    return new ProcessGroupGloo(store(master, port, rank, patience), rank, size, options);
  }

  private static Store store(InetAddress master, int port, int rank, Milliseconds timeout) {
    // torchrun serves the store itself, and keeps it when it restarts the processes.
    boolean isServer = rank == 0 && !"True".equals(System.getenv("TORCHELASTIC_USE_AGENT_STORE"));
    String attempt = System.getenv().getOrDefault("TORCHELASTIC_RESTART_COUNT", "0");
    TCPStoreOptions options =
        new TCPStoreOptions().port((short) port).isServer(isServer).timeout(timeout);
    if (isServer && master.isLoopbackAddress()) {
      options.masterListenFd(new IntOptional(ListeningSocket.open(master, port)));
    }
    return new PrefixStore(
        "java/" + attempt + "/" + GROUPS.getAndIncrement(),
        new TCPStore(master.getHostAddress(), options));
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

  private static InetAddress master() {
    String host = variable("MASTER_ADDR");
    try {
      return InetAddress.getByName(host);
    } catch (UnknownHostException e) {
      throw new IllegalStateException("MASTER_ADDR is " + host + ", which names no host", e);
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
