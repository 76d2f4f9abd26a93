package org.sunda.runtime;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.bytedeco.javacpp.Loader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sunda.internal.platform.NativeCache;

class NativeCacheTest {
  private static final String SETTING = "org.bytedeco.javacpp.cachedir";

  @TempDir Path temp;
  private Path cache;

  static final class Unpack {
    public static void main(String[] args) {
      try {
        Path library = NativeCache.unpack(Unpack.class, "/libx.so");
        System.out.println(library.toFile().length() + " " + Loader.load(Unpack.class));
      } catch (UnsatisfiedLinkError e) {
        System.out.println(e.getMessage());
      }
    }
  }

  /** Unpacks from a source that stops for good halfway through being copied. */
  static final class Stall extends URLStreamHandler {
    private int streams;

    public static void main(String[] args) throws IOException {
      NativeCache.unpack(URL.of(URI.create("stall:libx.so"), new Stall()), "libx.so");
    }

    @Override
    protected URLConnection openConnection(URL url) {
      return new URLConnection(url) {
        @Override
        public void connect() {}

        @Override
        public InputStream getInputStream() {
          // The first reading is for the checksum.
          return open(++streams > 1);
        }
      };
    }

    private static InputStream open(boolean stalls) {
      return new ByteArrayInputStream(content(1)) {
        @Override
        public synchronized int read(byte[] bytes, int offset, int length) {
          if (stalls && pos >= count / 2) {
            System.out.print("halfway");
            System.out.flush();
            new Semaphore(0).acquireUninterruptibly();
          }
          return super.read(bytes, offset, length);
        }
      };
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

  private Jvm unpack(List<String> launcher, Class<?> main, String... options) throws IOException {
    Path jar = Files.exists(temp.resolve("1.jar")) ? temp.resolve("1.jar") : jar(1);
    List<String> all =
        options.length > 0 ? List.of(options) : List.of("-D" + SETTING + "=" + cache);
    return Jvm.startUnder(launcher, List.of(Jvm.RUNTIME, jar), all, main);
  }

  private List<Path> filesEndingWith(String suffix) throws IOException {
    try (var files = Files.walk(Files.createDirectories(cache))) {
      return files.filter(file -> file.toString().endsWith(suffix)).toList();
    }
  }

  private void assertUnpacks(Jvm jvm) throws Exception {
    List<String> lines = jvm.lines();
    List<Path> libraries = filesEndingWith(".so");
    assertEquals(1, libraries.size());
    assertEquals(List.of((1 << 20) + " " + libraries.getFirst()), lines);
    assertArrayEquals(content(1), Files.readAllBytes(libraries.getFirst()));
  }

  @Test
  void eightJvmsCanUnpackAtOnceWhileAnotherIsKilledHalfway() throws Exception {
    Jvm stalled = unpack(List.of(), Stall.class);
    List<Jvm> jvms = new ArrayList<>();
    try {
      while (Files.size(stalled.output()) == 0 && stalled.process().isAlive()) {
        Thread.sleep(10);
      }
      assertEquals("halfway", Files.readString(stalled.output()).strip());
      for (int i = 0; i < 8; i++) {
        jvms.add(unpack(List.of(), Unpack.class));
      }
    } finally {
      stalled.process().destroyForcibly().waitFor();
      Files.delete(stalled.output());
    }
    for (Jvm jvm : jvms) {
      assertUnpacks(jvm);
    }
    List<Path> partial = filesEndingWith(".partial");
    assertEquals(1, partial.size());

    // Its writer stamps it with an old date just before the rename.
    Files.setLastModifiedTime(
        partial.getFirst(), Files.getLastModifiedTime(filesEndingWith(".so").getFirst()));
    assertUnpacks(unpack(List.of(), Unpack.class));
    assertEquals(partial, filesEndingWith(".partial"));

    Files.setLastModifiedTime(partial.getFirst(), FileTime.fromMillis(1000));
    assertUnpacks(unpack(List.of(), Unpack.class));
    assertEquals(List.of(), filesEndingWith(".partial"));
  }

  @Test
  void aFullDiskIsNamedAndLeavesNothing() throws Exception {
    // No file may pass a tenth of the library.
    List<String> limited = List.of("bash", "-c", "ulimit -f 100 && LC_ALL=C exec \"$@\"", "bash");
    String error = unpack(limited, Unpack.class).lines().getFirst();
    assertTrue(error.contains("File too large") && error.contains("with free space"), error);
    assertEquals(List.of(), filesEndingWith(".partial"));
    assertUnpacks(unpack(List.of(), Unpack.class));
  }

  @Test
  void aReadOnlyCacheIsUsedIfWholeAndElseNamed() throws Exception {
    // Permissions hold for root too, once it has given up its right to ignore them.
    boolean isRoot = (int) Files.getAttribute(temp, "unix:uid") == 0;
    List<String> plain = isRoot ? List.of("setpriv", "--bounding-set=-dac_override") : List.of();
    assertUnpacks(unpack(plain, Unpack.class));
    Path library = filesEndingWith(".so").getFirst();
    try {
      chmod("r-x------", cache, library.getParent());
      assertUnpacks(unpack(plain, Unpack.class));
      Files.write(library, new byte[10]);
      String error = unpack(plain, Unpack.class).lines().getFirst();
      assertTrue(error.contains("AccessDenied") && error.contains(SETTING), error);
    } finally {
      chmod("rwx------", cache, library.getParent());
    }
  }

  private static void chmod(String permissions, Path... folders) throws IOException {
    for (Path folder : folders) {
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString(permissions));
    }
  }
}
