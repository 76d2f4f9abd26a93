package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What a bundle makes of libraries that are linked, named or licensed in unusual ways. */
@Execution(ExecutionMode.CONCURRENT)
class BundledLibrariesTest {
  private static final String LICENCES = "META-INF/licenses/demo/";
  private static final String COUNTER = "int next() { static int calls; return ++calls; }";
  private static final String USER = "int next(); int answer() { return next(); }";

  private Project project;
  private Path libraries;
  private Jar jar;

  @BeforeEach
  void writeSettings(@TempDir Path folder) throws Exception {
    project = new Project(folder);
    libraries = Files.createDirectories(folder.resolve("vendor/lib"));
    jar = new Jar(folder.resolve("out/lib/demo.jar"));
    project.write("api.hpp", "int answer();");
    project.write(
        "sunda.toml",
        """
        package = "demo"
        headers = "api.hpp"
        library-dirs = "vendor/lib"
        libraries = "spice"
        bundle = true
        """);
  }

  private void compile(String library, String source, Object... flags) throws Exception {
    new Command(libraries, "clang++")
        .with("--no-default-config", "-shared", "-fPIC", "-nostdlib", "-fuse-ld=lld", "-L.")
        .with(project.write("source.cpp", source), "-o", library)
        .with(flags)
        .run()
        .succeeded();
  }

  private String answerWithoutTheLibraries() throws Exception {
    Files.move(libraries, libraries.resolveSibling("gone"));
    Path main = project.write("Main.java", "void main() { IO.print(demo.global.demo.answer()); }");
    String cache = "-Dorg.bytedeco.javacpp.cachedir=" + project.folder().resolve("cache");
    return project.binding().program(main, cache).run().succeeded().out();
  }

  @Test
  void loadsALibraryOnceByAllItsNames() throws Exception {
    Path versions = project.write("versions", "ONE { global: *; };");
    compile("libcounter.so", COUNTER, "-Wl,--version-script=" + versions);
    Files.createSymbolicLink(libraries.resolve("libtally.so"), Path.of("libcounter.so"));
    compile("libclove.so", "int next(); int clove() { return next(); }", "-ltally");
    // With no SONAME, a library is needed by the path that it was linked with.
    compile(
        "libspice.so",
        "int next(); int clove(); int answer() { return clove() > 0 ? next() : 0; }",
        libraries.resolve("libcounter.so"),
        "-lclove",
        "-Wl,-rpath," + libraries);
    project.build().run().succeeded();

    assertTrue(jar.text("demo/internal/linux-x86_64/bundle.txt").contains("link\tlibtally.so"));
    assertEquals("2", answerWithoutTheLibraries());
  }

  @Test
  void namesAMissingLibraryButLeavesOutADriver() throws Exception {
    compile("libcounter.so", COUNTER);
    compile("libspice.so", USER, "-lcounter");
    Files.move(libraries.resolve("libcounter.so"), libraries.resolve("libcuda.so.1"));
    Command.Result result = project.build().run();
    assertEquals(1, result.status());
    assertTrue(
        result.err().contains("cannot bundle libcounter.so, which vendor/lib/libspice.so needs"),
        result.err());
    assertFalse(Files.exists(jar.file()));

    compile("libspice.so", USER, "-l:libcuda.so.1");
    project.build().run().succeeded();
    List<String> names = jar.namesIn("demo/internal/linux-x86_64/bundle/");
    assertTrue(names.contains("libspice.so") && !names.contains("libcuda.so.1"), names::toString);
  }

  @Test
  void findsLicencesAroundALibraryAndInDebiansPackages() throws Exception {
    compile("libspice.so", "int answer() { return 42; }");
    String messages = project.build().run().succeeded().err();
    assertTrue(messages.contains("libspice.so (no package) is bundled with no licence"), messages);

    project.write("vendor/LICENSE.txt", "Pay in nutmeg.");
    messages = project.build().run().succeeded().err();
    assertFalse(messages.contains("libspice.so"), messages);
    assertEquals("Pay in nutmeg.", jar.text(LICENCES + "libspice/LICENSE.txt"));

    assumeTrue(Files.exists(Path.of("/usr/share/doc/g++/copyright")), "needs Debian's compiler");
    assertEquals("", messages.replaceAll("(?m)^\\[.*\n", ""));
    assertTrue(jar.text(LICENCES + "libstdc++6/copyright").contains("RUNTIME LIBRARY EXCEPTION"));
    assertTrue(jar.text(LICENCES + "libstdc++6/GPL-3").contains("GNU GENERAL PUBLIC LICENSE"));
  }
}
