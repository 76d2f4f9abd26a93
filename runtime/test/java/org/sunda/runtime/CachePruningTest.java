package org.sunda.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sunda.internal.platform.NativeCache;

/** Which folders a process removes from the cache when it unpacks something. */
class CachePruningTest {
  @TempDir Path temp;

  /** Unpacks a file, and stays until its input ends. */
  static final class Use {
    public static void main(String[] args) throws IOException {
      System.out.println(NativeCache.unpack(Path.of(args[0]).toUri().toURL(), "data").getParent());
      System.in.read();
    }
  }

  private Path cache() {
    return temp.resolve("cache");
  }

  private Jvm start(String content) throws IOException {
    String file = Files.writeString(temp.resolve(content), content).toString();
    List<String> options = List.of("-Dorg.bytedeco.javacpp.cachedir=" + cache());
    return Jvm.start(List.of(Jvm.RUNTIME), options, Use.class, file);
  }

  private static Path finish(Jvm jvm) throws Exception {
    jvm.process().getOutputStream().close();
    return Path.of(jvm.lines().getFirst());
  }

  private static Path aged(Path folder, int days) throws IOException {
    return Files.setLastModifiedTime(
        folder, FileTime.from(Instant.now().minus(Duration.ofDays(days))));
  }

  /** Makes a folder with one sparse file. */
  private Path entry(String name, long bytes, int days) throws IOException {
    Path folder = Files.createDirectories(cache().resolve(name));
    try (RandomAccessFile file = new RandomAccessFile(folder.resolve("lib.so").toFile(), "rw")) {
      file.setLength(bytes);
    }
    return aged(folder, days);
  }

  private List<String> namesBeside(Path used) throws IOException {
    try (Stream<Path> files = Files.list(cache())) {
      return files
          .filter(file -> Files.isDirectory(file) && !file.equals(used))
          .map(file -> file.getFileName().toString())
          .sorted()
          .toList();
    }
  }

  @Test
  void oldFoldersOfItsOwnGoAndNothingElse() throws Exception {
    entry("10-a", 10, 8);
    entry("10-b", 10, 6);
    entry("2024-12", 10, 100);
    entry("photos", 10, 100);
    Path bundle = entry("bundle-" + "0f".repeat(16), 10, 0);
    Files.createSymbolicLink(bundle.resolve("link"), cache().resolve("photos"));
    aged(bundle, 8);
    assertEquals(List.of("10-b", "2024-12", "photos"), namesBeside(finish(start("new"))));
    assertTrue(Files.exists(cache().resolve("photos/lib.so")));
  }

  @Test
  void aLargeCacheKeepsOnlyTheNewestAndTodays() throws Exception {
    long gigabyte = 1 << 30;
    entry(gigabyte + "-a", gigabyte, 0);
    entry("10-b", 10, 2);
    entry(gigabyte + "-c", gigabyte, 3);
    assertEquals(List.of("10-b", gigabyte + "-a"), namesBeside(finish(start("new"))));
  }

  @Test
  void aFolderStaysWhileAProcessHoldsItOrWasStartedLately() throws Exception {
    Jvm running = start("held");
    while (!Files.readString(running.output()).endsWith("\n") && running.process().isAlive()) {
      Thread.sleep(10);
    }
    Path held = aged(Path.of(Files.readString(running.output()).strip()), 30);
    Path used = aged(finish(start("used")), 30);
    assertTrue(Files.exists(held.resolve("data")));

    finish(running);
    Object inode = Files.getAttribute(used.resolve("data"), "unix:ino");
    finish(start("used"));
    finish(start("new"));
    assertFalse(Files.exists(held));
    assertEquals(inode, Files.getAttribute(used.resolve("data"), "unix:ino"));
  }
}
