package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A binding whose library is not as it was at build time says what is wrong, in a Java error. */
class LoadingTest {
  private static final String ANSWER = "int answer() { return 42; }";

  @TempDir static Path folder;
  private static Binding binding;

  @BeforeAll
  static void bind() throws Exception {
    Files.writeString(folder.resolve("api.hpp"), "int answer();");
    Files.writeString(
        folder.resolve("Main.java"),
        Javac.mainClass("System.out.println(demo.global.api.answer());"));
    compile("libspice.so", ANSWER);
    binding = build("out");
  }

  @BeforeEach
  void restoreLibrary() throws Exception {
    compile("libspice.so", ANSWER);
  }

  private static Binding build(String output) throws Exception {
    Binding.building(folder, folder.resolve(output))
        .with("-L", folder, "-l", "spice")
        .run()
        .succeeded();
    return new Binding(folder.resolve(output));
  }

  private static void compile(String library, String source, Object... flags) throws Exception {
    Files.writeString(folder.resolve("source.cpp"), source);
    new Command(folder, "clang++")
        .with("--no-default-config", "-shared", "-fPIC", "-nostdlib", "-fuse-ld=lld")
        .with("source.cpp", "-o", library)
        .with(flags)
        .run()
        .succeeded();
  }

  private static void assertFails(Binding binding, String... phrases) throws Exception {
    Command.Result result = binding.program(folder.resolve("Main.java")).run();
    assertEquals(1, result.status(), result.err());
    assertTrue(result.err().contains("java.lang.UnsatisfiedLinkError: "), result.err());
    for (String phrase : phrases) {
      assertTrue(result.err().contains(phrase), phrase + " is not in:\n" + result.err());
    }
  }

  @Test
  void loadsWhenAllIsWell() throws Exception {
    assertEquals("42\n", binding.program(folder.resolve("Main.java")).run().succeeded().out());
  }

  @Test
  void runsNoJniHookOfALibrary() throws Exception {
    compile("libspice.so", ANSWER + " extern \"C\" int JNI_OnLoad() { __builtin_trap(); }");
    loadsWhenAllIsWell();
  }

  @Test
  void namesAMissingDependency() throws Exception {
    Files.delete(folder.resolve("libspice.so"));
    assertFails(binding, "libspice.so: cannot open", "LD_LIBRARY_PATH");
  }

  @Test
  void namesWhatAnotherVersionOfADependencyLacks() throws Exception {
    compile("libspice.so", "int answer(int) { return 42; }");
    assertFails(binding, "undefined symbol: _Z6answerv", "not the version");
  }

  @Test
  void namesWhatADependencyOfADependencyLacks() throws Exception {
    compile("libclove.so", "int older() { return 1; }");
    compile(
        "libspice.so",
        "int clove(); int answer() { return clove(); }",
        "-L.",
        "-lclove",
        "-Wl,-rpath," + folder);
    assertFails(binding, "undefined symbol: _Z5clovev", "not the version");
  }

  /** The dependency is linked with a libstdc++ of the future, and then meets the real one. */
  @Test
  void namesATooOldStandardLibrary() throws Exception {
    Files.writeString(folder.resolve("versions"), "GLIBCXX_3.4.999 { global: *; };");
    String future = "int future() { return 42; }";
    compile("future.so", future, "-Wl,-soname,libstdc++.so.6,--version-script=versions");
    compile("libspice.so", "int future(); int answer() { return future(); }", "./future.so");
    assertFails(binding, "libstdc++.so.6: version `GLIBCXX_3.4.999'", "too old", "LD_PRELOAD");
  }

  @Test
  void namesANativeLibraryFromAnotherBuild() throws Exception {
    Files.writeString(folder.resolve("api.hpp"), "int answer(); inline int more() { return 1; }");
    Binding mixed = build("mixed");
    try (FileSystem from = FileSystems.newFileSystem(jarOf(binding));
        FileSystem to = FileSystems.newFileSystem(jarOf(mixed));
        Stream<Path> files = Files.walk(from.getPath("/"))) {
      Path library = files.filter(file -> file.toString().endsWith(".so")).findAny().orElseThrow();
      Files.write(to.getPath(library.toString()), Files.readAllBytes(library));
    }
    assertFails(mixed, "libsunda_api.so does not come from the same build");
  }

  private static Path jarOf(Binding binding) throws Exception {
    return binding.jars().stream()
        .filter(jar -> !jar.getFileName().toString().startsWith("sunda-runtime"))
        .findAny()
        .orElseThrow();
  }
}
