package org.sunda.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.annotation.Platform;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code Loader} does with resources and programs, where the published jars have no case. */
class LoaderTest {
  private static final String SETTING = "org.bytedeco.javacpp.cachedir";

  @TempDir Path temp;

  @Platform(executable = {"first", "second"})
  static class Programs {}

  @BeforeEach
  void chooseCache() {
    System.setProperty(SETTING, temp.resolve("cache").toString());
  }

  @AfterEach
  void forgetCache() {
    System.clearProperty(SETTING);
  }

  /** Returns the folder {@code data/} of a new jar, in which each file holds {@code text}. */
  private URL folder(String text, String... files) throws IOException {
    Path jar = Files.createTempFile(temp, "with space", ".jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new ZipEntry("data/"));
      for (String file : files) {
        out.putNextEntry(new ZipEntry("data/" + file));
        out.write(text.getBytes(StandardCharsets.UTF_8));
      }
    }
    return URI.create("jar:" + jar.toUri() + "!/data/").toURL();
  }

  @Test
  void eachVersionOfAFolderHasItsOwnCopy() throws IOException {
    String name = "deep/100% odd #1.txt";
    Path first = Loader.cacheResource(folder("one", name)).toPath();
    Path second = Loader.cacheResource(folder("two", name)).toPath();
    assertEquals("one", Files.readString(first.resolve(name)));
    assertEquals("two", Files.readString(second.resolve(name)));
    assertEquals(first, Loader.cacheResource(folder("one", name)).toPath());
  }

  @Test
  void refusesAnEntryThatLeadsOutOfItsFolder() throws IOException {
    URL url = folder("text", "../../../outside");
    IOException e = assertThrows(IOException.class, () -> Loader.cacheResource(url));
    assertTrue(e.getMessage().contains("leads out of data/"), e.getMessage());
    assertFalse(Files.exists(temp.resolve("outside")));
  }

  @Test
  void anExtractedFolderIsTheCallersOwn() throws IOException {
    URL url = folder("text", "a/b");
    File copy = Loader.extractResource(url, temp.toFile(), null, null);
    assertEquals(temp.resolve("data").toFile(), copy);
    Files.writeString(copy.toPath().resolve("a/b"), "changed");
    File other = Loader.extractResource(url, temp.toFile(), "new", null);
    assertNotEquals(copy, other);
    assertEquals("text", Files.readString(other.toPath().resolve("a/b")));
  }

  @Test
  void findsTheProgramThatIsAskedFor() throws IOException {
    Path second = Files.createFile(temp.resolve("second"));
    java.util.Properties settings = Loader.loadProperties();
    settings.setProperty("platform.preloadpath", temp.toString());
    assertEquals(second.toString(), Loader.load(Programs.class, settings, false, "second"));
    Exception e =
        assertThrows(IllegalArgumentException.class, () -> Loader.load(Programs.class, "third"));
    assertTrue(e.getMessage().endsWith("has no program third. It has [first, second]."));
  }

  @Test
  void aClassWithNoPlatformHasNoLibrary() {
    assertNull(Loader.load(Pointer.class));
    assertNull(Loader.load(String.class));
  }

  @Test
  void aGlobalLibraryShowsItsSymbols() {
    assertNull(Loader.addressof("ns_initparse"));
    Loader.loadGlobal("libresolv.so.2");
    assertFalse(Loader.addressof("ns_initparse").isNull());
    Error e = assertThrows(UnsatisfiedLinkError.class, () -> Loader.loadGlobal("libabsent.so"));
    assertTrue(e.getMessage().contains("libabsent.so"), e.getMessage());
  }
}
