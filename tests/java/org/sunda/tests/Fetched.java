package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** What {@code ./dev fetch} installs, when a test first needs it. */
final class Fetched {
  private static final Map<String, Path> FOLDERS = new HashMap<>();

  private Fetched() {}

  static synchronized Path folderOf(String name) {
    Command fetch = Command.dev(Command.ROOT).with("fetch", name);
    return FOLDERS.computeIfAbsent(
        name, _ -> Path.of(assertDoesNotThrow(fetch::run).succeeded().out().strip()));
  }
}
