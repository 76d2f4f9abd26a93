package org.sunda.runtime;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.bytedeco.javacpp.Loader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sunda.internal.NativeCache;

class NativeCacheTest {
  private static final String SETTING = "org.bytedeco.javacpp.cachedir";

  @TempDir Path temp;
  private Path cache;

  static final class Unpack {
    public static void main(String[] args) {
      Path library = NativeCache.unpack(Unpack.class, "/libx.so");
      System.out.println(library.toFile().length() + " " + Loader.load(Unpack.class));
    }
  }

  @BeforeEach
  void chooseCache() {
    cache = temp.resolve("cache");
    System.setProperty(SETTING, cache.toString());
  }

  @AfterEach
  void forgetCache() {
    System.clearProperty(SETTING);
  }

  private static byte[] content(int seed) {
    byte[] bytes = new byte[1 << 20];
    new Random(seed).nextBytes(bytes);
    return bytes;
  }

  private Path jar(int seed) throws IOException {
    Path jar = temp.resolve(seed + ".jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(new ZipEntry("libx.so"));
      zip.write(content(seed));
    }
    return jar;
  }

  private URL library(int seed) throws IOException {
    return URI.create("jar:" + jar(seed).toUri() + "!/libx.so").toURL();
  }

  @Test
  void filesAreKeyedByContentInAPrivateDirectory() throws IOException {
    Path first = NativeCache.unpack(library(1), "libx.so");
    assertNotEquals(first, NativeCache.unpack(library(2), "libx.so"));
    assertArrayEquals(content(1), Files.readAllBytes(first));
    assertEquals("rwx------", PosixFilePermissions.toString(Files.getPosixFilePermissions(cache)));
    assertEquals(cache.toFile(), Loader.getCacheDir());
    Path loose = Files.write(temp.resolve("libx.so"), content(1));
    assertEquals(first.toFile(), Loader.cacheResource(loose.toUri().toURL()));
  }

  @Test
  void anIntactFileIsReusedAndADamagedOneReplaced() throws IOException {
    URL library = library(1);
    Path file = NativeCache.unpack(library, "libx.so");
    Object inode = Files.getAttribute(file, "unix:ino");
    assertEquals(inode, Files.getAttribute(NativeCache.unpack(library, "libx.so"), "unix:ino"));
    for (byte[] damaged : List.of(new byte[10], content(2))) {
      Files.write(file, damaged);
      assertArrayEquals(content(1), Files.readAllBytes(NativeCache.unpack(library, "libx.so")));
    }
  }

  @Test
  void aSharedDirectoryGetsAPrivateFolder() throws IOException {
    Files.createDirectory(cache);
    Files.setPosixFilePermissions(cache, PosixFilePermissions.fromString("rwxrwxrwx"));
    Path mine = NativeCache.directory();
    assertEquals(cache, mine.getParent());
    Files.setPosixFilePermissions(mine, PosixFilePermissions.fromString("rwxrwxrwx"));
    String message = assertThrows(IOException.class, NativeCache::directory).getMessage();
    assertTrue(message.contains("another user owns or can write to " + mine), message);
  }

  @Test
  void errorsNameTheCauseAndTheFix() throws IOException {
    String missing =
        assertThrows(UnsatisfiedLinkError.class, () -> NativeCache.unpack(getClass(), "libno.so"))
            .getMessage();
    assertTrue(missing.startsWith("libno.so is not on the class path"), missing);
    Files.createFile(cache);
    String unusable =
        assertThrows(UnsatisfiedLinkError.class, () -> NativeCache.unpack(getClass(), "Jvm.class"))
            .getMessage();
    assertTrue(unusable.contains(cache.toString()) && unusable.contains(SETTING), unusable);
  }

  @Test
  void severalJvmsCanUnpackAtOnce() throws Exception {
    List<Path> jars = List.of(Jvm.RUNTIME, jar(1));
    List<Jvm> jvms = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      jvms.add(Jvm.start(jars, List.of("-D" + SETTING + "=" + cache), Unpack.class));
    }
    List<String> outputs = new ArrayList<>();
    for (Jvm jvm : jvms) {
      outputs.addAll(jvm.lines());
    }
    try (var files = Files.walk(cache)) {
      List<Path> left = files.filter(Files::isRegularFile).toList();
      assertEquals(1, left.size());
      assertEquals(Collections.nCopies(4, (1 << 20) + " " + left.getFirst()), outputs);
    }
  }
}
