package org.sunda.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** A bundle of LevelDB, on a machine that no longer has it. */
@Execution(ExecutionMode.CONCURRENT)
class BundleTest {
  private static final Path SOURCES = Command.ROOT.resolve("tests/jars");
  private static final String NATIVES = "store/internal/linux-x86_64/";
  private static final String LICENCES = "META-INF/licenses/store/";

  @TempDir private static Path built;
  private static Jar plain;
  private static Jar bundled;
  private static List<Path> scratchOfBundling;

  @TempDir private Path folder;

  @BeforeAll
  static void bindAndRemoveTheLibraries() throws Exception {
    Path libraries = built.resolve("my libraries");
    new Command(built, "cp")
        .with("-a", System.getenv("SUNDA_LIBRARIES"), libraries)
        .run()
        .succeeded();
    build("plain", libraries).run().succeeded();
    Command bundling = build("bundled", libraries).with("--bundle");
    String messages = bundling.setting("SUNDA_KEEP_SCRATCH", 1).run().succeeded().err();
    assertFalse(messages.contains("warning"), messages);
    scratchOfBundling = filesUnder(built.resolve("cache/builds/scratch"));
    Files.move(libraries, built.resolve("gone"));

    plain = new Jar(built.resolve("plain/lib/store.jar"));
    bundled = new Jar(built.resolve("bundled/lib/store.jar"));
    Javac.compile(
        List.of(SOURCES.resolve("app/Stores.java"), SOURCES.resolve("FirstCall.java")),
        new Binding(built.resolve("bundled")).jars(),
        built.resolve("classes"));
  }

  private static Command build(String output, Path libraries) {
    return Binding.building(SOURCES.resolve("store"), built.resolve(output))
        .setting("SUNDA_LIBRARIES", libraries)
        .setting("SUNDA_CACHE", built.resolve("cache"));
  }

  private static List<Path> filesUnder(Path top) throws IOException {
    try (Stream<Path> files = Files.walk(top)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }

  private Path cache() {
    return folder.resolve("cache");
  }

  private Path unpacked(String name) throws IOException {
    return filesUnder(cache()).stream()
        .filter(file -> file.toString().endsWith(name))
        .findAny()
        .orElseThrow();
  }

  private Command program(Jar jar, String... optionsAndClass) {
    Path runtime = built.resolve("bundled/lib/sunda-runtime.jar");
    return Command.java(folder)
        .with("-Dorg.bytedeco.javacpp.cachedir=" + cache())
        .with("-cp", Javac.classPath(List.of(jar.file(), runtime, built.resolve("classes"))))
        .with((Object[]) optionsAndClass);
  }

  private void assertRuns(Command program) throws Exception {
    assertEquals("nutmeg\n", program.run().succeeded().out());
    LoadedLibraries.from(folder.resolve("maps")).assertFrom(cache(), "libleveldb", "libsnappy");
  }

  private void assertFails(Jar jar, String phrase) throws Exception {
    Command.Result result = program(jar, "app.Stores").run();
    assertEquals(1, result.status(), result.err());
    assertTrue(result.err().contains("UnsatisfiedLinkError"), result.err());
    assertTrue(result.err().contains(phrase), result.err());
  }

  @Test
  void runsWhereThePlainJarDoesNot() throws Exception {
    assertFails(plain, "libleveldb.so.1: cannot open");
    assertRuns(program(bundled, "app.Stores"));
  }

  @Test
  void prefersItsOwnLibrariesToTheLoadersPath() throws Exception {
    assertRuns(
        program(bundled, "app.Stores").setting("LD_LIBRARY_PATH", built.resolve("gone/lib")));
  }

  @Test
  void holdsAllButTheCLibrary() throws Exception {
    assertEquals(
        List.of(
            "libgcc_s.so.1",
            "libleveldb.so.1",
            "libsnappy.so.1",
            "libstdc++.so.6",
            "libsunda_store.so"),
        bundled.namesIn(NATIVES + "bundle/"));
  }

  @Test
  void holdsTheirLicences() throws Exception {
    String list = bundled.text(LICENCES + "libraries.txt");
    assertTrue(
        list.contains("libleveldb.so.1: conda package leveldb 1.23, BSD-3-Clause: leveldb/\n"),
        list);
    assertFalse(list.contains("no licence"), list);
    assertTrue(bundled.text(LICENCES + "leveldb/LICENSE").contains("The LevelDB Authors"));
    assertTrue(bundled.text(LICENCES + "snappy/COPYING").contains("Google Inc."));
  }

  /**
   * The library's data cannot be compressed, so the entry, the jar and the offsets all pass 4 GB.
   */
  @Test
  void mayBeLargerThanFourGigabytes(@TempDir Path scratch) throws Exception {
    assumeTrue(Command.IS_SLOW_RUN);
    Vendor vendor = new Vendor(scratch);
    vendor.write("api.hpp", "int answer();");
    vendor.library("libvast.so", "int answer() { return 42; }");
    vendor.run("sh", "-c", "head -c 4200M /dev/urandom >>libvast.so");
    vendor
        .bind("-l", "vast", "--bundle")
        .setting("SUNDA_CACHE", scratch.resolve("cache"))
        .run()
        .succeeded();
    Files.delete(scratch.resolve("libvast.so"));
    assertTrue(Files.size(scratch.resolve("out/lib/demo.jar")) > 1L << 32);
    String cache = "-Dorg.bytedeco.javacpp.cachedir=" + scratch.resolve("native");
    assertEquals(
        "42", vendor.program("System.out.print(answer());", cache).run().succeeded().out());
  }

  @Test
  void compilesNothingAfterAPlainBuild() {
    List<String> kinds =
        scratchOfBundling.stream()
            .map(file -> file.getFileName().toString().replaceFirst("\\d+-", ""))
            .distinct()
            .sorted()
            .toList();
    assertEquals(
        List.of(
            "binding.jar",
            "cached",
            "exports",
            "files.zip",
            "interposable",
            "library.zip",
            "libthunks.so",
            "own"),
        kinds);
  }

  @Test
  void fourProgramsCanUnpackItAtOnce() throws Exception {
    Callable<Command.Result> run = program(bundled, "app.Stores")::run;
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      for (Future<Command.Result> result : threads.invokeAll(Collections.nCopies(4, run))) {
        assertEquals("nutmeg\n", result.get().succeeded().out());
      }
    }
  }

  @Test
  void mendsItsCache() throws Exception {
    assertRuns(program(bundled, "app.Stores"));
    Files.delete(unpacked("libleveldb.so.1"));
    Path snappy = unpacked("libsnappy.so.1");
    Files.write(snappy, new byte[(int) Files.size(snappy)]);
    assertRuns(program(bundled, "app.Stores"));
  }

  @Test
  void namesWhatARepackedJarLostOrChanged() throws Exception {
    Jar jar = bundled.copyInto(folder);
    jar.put(NATIVES + "bundle/libsnappy.so.1", new byte[10]);
    assertFails(jar, "is not the library that was bundled");
    jar.remove(NATIVES + "bundle/libsnappy.so.1");
    assertFails(jar, "libsnappy.so.1 is missing from its bundle");
    jar.put(NATIVES + "bundle.txt", new byte[0]);
    assertFails(jar, "is damaged");
  }

  @Test
  void refusesANewerFormat() throws Exception {
    Jar jar = bundled.copyInto(folder);
    jar.put(NATIVES + "bundle.txt", "format\t2\nsomething new\n".getBytes(UTF_8));
    assertFails(jar, "was made by a newer Sunda");
  }

  @Test
  void aWarmStartReadsNoLibraryThrough() throws Exception {
    program(bundled, "FirstCall").run().succeeded();
    for (String name : List.of("libleveldb.so.1", "libsunda_store.so")) {
      // The loader never looks at the last byte, but a checksum would.
      Path file = unpacked(name);
      FileTime time = Files.getLastModifiedTime(file);
      byte[] marked = Files.readAllBytes(file);
      marked[marked.length - 1]++;
      Files.setLastModifiedTime(Files.write(file, marked), time);
      assertEquals("1\n", program(bundled, "FirstCall").run().succeeded().out());
      assertArrayEquals(marked, Files.readAllBytes(file));
    }
  }

  @Test
  void aWarmStartLoadsFewClasses() throws Exception {
    program(bundled, "FirstCall").run().succeeded();
    program(bundled, "-Xlog:class+load:file=classes:none", "FirstCall").run().succeeded();
    List<String> loaded =
        Files.readAllLines(folder.resolve("classes")).stream()
            .map(line -> line.substring(0, line.indexOf(' ')))
            .dropWhile(name -> !name.equals("FirstCall"))
            .toList();
    List<String> ours = matching(loaded, "(org\\.sunda|org\\.bytedeco|store)\\..*");
    assertTrue(
        ours.contains("org.sunda.internal.platform.Bundle") && ours.size() <= 45, ours::toString);
    assertEquals(List.of(), matching(ours, ".*(Lambda|Unpacker).*"));
    assertEquals(List.of(), matching(loaded, ".*(\\.regex\\.|StringConcatFactory).*"));
    // The JDK's own foreign function API uses streams and lambdas.
    List<String> unpacking =
        loaded.stream().takeWhile(name -> !name.startsWith("java.lang.foreign.")).toList();
    assertTrue(unpacking.contains("org.sunda.internal.platform.Bundle"), unpacking::toString);
    assertEquals(List.of(), matching(unpacking, ".*(\\$Lambda|LambdaMetafactory|\\.stream\\.).*"));
  }

  private static List<String> matching(List<String> names, String pattern) {
    return names.stream().filter(name -> name.matches(pattern)).toList();
  }
}
