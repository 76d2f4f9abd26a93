package org.sunda.tests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The TCP addresses that a process listens on, in the kernel's hexadecimal. */
final class Listeners {
  /** 127.0.0.1, as an IPv4 or IPv6 socket has it, with any port. */
  static final String LOOPBACK = "(0000000000000000FFFF0000)?0100007F:\\w+";

  private static final String LISTENING = "0A";

  private Listeners() {}

  static List<String> of(ProcessHandle process) throws IOException {
    Path proc = Path.of("/proc/" + process.pid());
    Set<String> open = openFiles(proc);
    List<String> addresses = new ArrayList<>();
    for (Path table : List.of(proc.resolve("net/tcp"), proc.resolve("net/tcp6"))) {
      for (String line : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
        String[] columns = line.trim().split(" +");
        if (columns[3].equals(LISTENING) && open.contains("socket:[" + columns[9] + "]")) {
          addresses.add(columns[1]);
        }
      }
    }
    return addresses;
  }

  private static Set<String> openFiles(Path proc) throws IOException {
    Set<String> names = new HashSet<>();
    try (Stream<Path> descriptors = Files.list(proc.resolve("fd"))) {
      for (Path descriptor : descriptors.toList()) {
        try {
          names.add(Files.readSymbolicLink(descriptor).toString());
        } catch (NoSuchFileException ignored) {
          // It was closed meanwhile.
        }
      }
    }
    return names;
  }
}
