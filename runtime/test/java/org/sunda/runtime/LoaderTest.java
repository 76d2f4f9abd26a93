package org.sunda.runtime;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.bytedeco.javacpp.ClassProperties;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.annotation.Platform;
import org.bytedeco.javacpp.presets.chrono;
import org.bytedeco.javacpp.presets.javacpp;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code Loader} does with resources and programs, where the published jars have no case. */
class LoaderTest {
  private static final String SETTING = "org.bytedeco.javacpp.cachedir";
  private static final Path JDK_LIBRARY =
      Path.of(System.getProperty("sun.boot.library.path"), "libprefs.so");

  @TempDir Path temp;

  @Platform(executable = {"first", "second"})
  static class Programs {}

  @Platform(library = "absent")
  static class Unbuilt {}

  @BeforeEach
  void chooseCache() {
    System.setProperty(SETTING, temp.resolve("cache").toString());
  }

  @AfterEach
  void forgetCache() {
    System.clearProperty(SETTING);
    System.clearProperty(SETTING + ".nosubdir");
    Loader.loadProperties(true);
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
  void theRuntimesOwnPresetsHaveNoLibrary() {
    assertNull(Loader.load(javacpp.class));
    assertNull(Loader.load(chrono.class));
  }

  @Test
  void ofSeveralClassesThoseThatCannotLoadGetNull() throws IOException {
    Path second = Files.createFile(temp.resolve("second"));
    Loader.loadProperties().setProperty("platform.preloadpath", temp.toString());
    assertArrayEquals(
        new String[] {null, second.toString()},
        Loader.load(new Class<?>[] {Unbuilt.class, Programs.class}, false));
    assertThrows(IllegalArgumentException.class, () -> Loader.load(Unbuilt.class, "second"));
  }

  @Test
  void findsAResourceInEachJar() throws Exception {
    URL[] jars = {jarOf(folder("one", "a")), jarOf(folder("two", "a"))};
    try (URLClassLoader loader = new URLClassLoader(jars, null)) {
      Class<?> type = Proxy.newProxyInstance(loader, new Class<?>[0], (_, _, _) -> 0).getClass();
      assertEquals(1, Loader.findResources(type, "data/a", 1).length);
      assertEquals(0, Loader.findResources(type, "/a").length);
      assertEquals(List.of("one", "two"), read(Loader.cacheResources(type, "data/a")));
      File[] copies = Loader.extractResources(type, "/data/a", temp.toFile(), "copy", ".txt");
      assertEquals(List.of("one", "two"), read(copies));
    }
  }

  private static URL jarOf(URL entry) throws IOException {
    return ((JarURLConnection) entry.openConnection()).getJarFileURL();
  }

  private static List<String> read(File... files) throws IOException {
    List<String> texts = new ArrayList<>();
    for (File file : files) {
      texts.add(Files.readString(file.toPath()));
    }
    return texts;
  }

  @Test
  void extractsAgainOnlyWhatDiffers() throws IOException {
    URL url = folder("text", "same", "changed");
    Path copy = Loader.extractResource(url, temp.toFile(), null, null, true).toPath();
    Files.writeString(copy.resolve("changed"), "next");
    Files.setLastModifiedTime(copy.resolve("same"), FileTime.fromMillis(0));
    Loader.extractResource(url, temp.toFile(), null, null, true);
    assertEquals("text", Files.readString(copy.resolve("changed")));
    assertEquals(0, Files.getLastModifiedTime(copy.resolve("same")).toMillis());
  }

  @Test
  void aLinkInPlaceOfAResourceLeavesItsCopyAlone() throws IOException {
    URL url = URI.create(folder("own", "a") + "a").toURL();
    Path other = Files.writeString(temp.resolve("other"), "other");
    File link = Loader.cacheResource(url, other.toString());
    assertEquals("a", link.getName());
    assertEquals(other.toRealPath().toString(), Loader.getCanonicalPath(link));
    assertEquals(List.of("own"), read(Loader.cacheResource(url, null)));
  }

  @Test
  void aFlatCacheHasTheLastVersionOfEachName() throws IOException {
    System.setProperty(SETTING + ".nosubdir", "true");
    for (String text : List.of("one", "two")) {
      File file = Loader.cacheResource(URI.create(folder(text, "a") + "a").toURL());
      assertEquals(new File(Loader.getCacheDir(), "a"), file);
      File folder = Loader.cacheResource(folder(text, "deep/b"));
      assertEquals(new File(Loader.getCacheDir(), "data"), folder);
      assertEquals(List.of(text, text), read(file, new File(folder, "deep/b")));
    }
  }

  @Test
  void clearingTheCacheRemovesOnlyWhatWasUnpacked() throws IOException {
    URL url = folder("text", "a");
    File folder = Loader.cacheResource(url);
    File file = Loader.cacheResource(URI.create(url + "a").toURL());
    Path mine = Files.writeString(Loader.getCacheDir().toPath().resolve("notes"), "mine");
    Loader.clearCacheDir();
    assertFalse(folder.exists() || file.exists());
    assertTrue(Files.exists(mine));
    assertEquals(List.of("text"), read(new File(Loader.cacheResource(url), "a")));
  }

  @Test
  void deletingADirectoryFollowsNoLink() throws IOException {
    Path kept = Files.createFile(Files.createDirectory(temp.resolve("kept")).resolve("file"));
    Path folder = Files.createDirectories(Loader.getTempDir().toPath().resolve("a/b"));
    Files.createSymbolicLink(folder.resolve("link"), kept.getParent());
    Loader.deleteDirectory(folder.getParent().toFile());
    assertEquals(0, Loader.getTempDir().list().length);
    assertTrue(Files.exists(kept));
  }

  @Test
  void findsAndLoadsALibraryByItsVersion() throws IOException {
    Path versioned = Files.copy(JDK_LIBRARY, temp.resolve("libsample.so.3"));
    Path broken = Files.writeString(temp.resolve("libsample.so"), "no library");
    ClassProperties settings = new ClassProperties(Loader.loadProperties());
    settings.addAll("platform.linkpath", temp.toString());
    URL[] urls = Loader.findLibrary(LoaderTest.class, settings, "sample@.3");
    assertEquals(
        List.of(versioned.toString(), broken.toString()),
        Arrays.stream(urls).map(URL::getPath).toList());
    URL absent = temp.resolve("absent.so").toUri().toURL();
    assertEquals(
        versioned.toString(), Loader.loadLibrary(new URL[] {absent, urls[0]}, "sample@.3"));
    assertEquals(versioned.toString(), Loader.getLoadedLibraries().get("sample@.3"));
    assertEquals(JDK_LIBRARY.toString(), Loader.loadLibrary("prefs"));
    Error e = assertThrows(UnsatisfiedLinkError.class, () -> Loader.loadLibrary("absent"));
    assertTrue(e.getMessage().startsWith("libabsent.so is neither"), e.getMessage());
  }

  @Test
  void linksALibraryUnderItsPlainName() throws IOException {
    Path file = Files.writeString(temp.resolve("libx.so.1.2"), "x");
    Path other = temp.resolve("other");
    for (String entry : Arrays.asList(null, "x@.1.2")) {
      String link = Loader.createLibraryLink(file.toString(), null, entry, other.toString());
      assertEquals(temp.resolve("libx.so").toString(), link);
      for (Path each : List.of(Path.of(link), other.resolve("libx.so.1.2"))) {
        assertTrue(Files.isSameFile(file, each));
        Files.delete(each);
      }
    }
  }

  @Test
  void aGlobalReferenceKeepsItsObjectUntilItIsDeleted() {
    Pointer reference = Loader.newGlobalRef(new StringBuilder("kept"));
    System.gc();
    WeakReference<Object> object = new WeakReference<>(Loader.accessGlobalRef(reference));
    assertEquals("kept", object.get().toString());
    Loader.deleteGlobalRef(reference);
    Loader.deleteGlobalRef(reference);
    System.gc();
    assertNull(object.get());
    assertNull(Loader.accessGlobalRef(reference));
    assertNull(Loader.newGlobalRef(null));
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
