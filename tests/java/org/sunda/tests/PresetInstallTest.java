package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** A project whose one dependency is the installed PyTorch preset trains a model, with no conda. */
class PresetInstallTest {
  private static final Path JDK = Path.of(System.getProperty("java.home"));
  private static final Path TOOLCHAIN = JDK.getParent().getParent();
  private static final Path ENVIRONMENTS = TOOLCHAIN.getParent();

  @TestFactory
  Stream<DynamicTest> installsAndTrains(@TempDir Path folder) {
    return Preset.chosen().stream()
        .filter(preset -> preset.name().equals("pytorch"))
        .flatMap(preset -> preset.check("install", () -> installAndTrain(preset, folder)));
  }

  private static void installAndTrain(Preset preset, Path folder) throws Exception {
    Path repository = folder.resolve("my repository");
    String messages =
        new Command(Command.ROOT, Command.ROOT.resolve("dev"))
            .with("preset", preset.name(), "--install", repository)
            .run()
            .succeeded()
            .err();
    assertFalse(messages.contains("warning"), messages);

    Project project = new Project(folder.resolve("project"));
    String classPath = compile(project, preset, repository);
    Path java = copyJdk(folder.resolve("jdk"));
    String printed =
        new Command(project.folder(), "env")
            .with("-i", "XDG_CACHE_HOME=" + folder.resolve("cache"), java)
            .with("--enable-native-access=ALL-UNNAMED", "-cp", classPath, "Main")
            .run()
            .succeeded()
            .out();

    Matcher accuracy = Pattern.compile("(?m)^ 400 .* ([\\d.]+)%").matcher(printed);
    assertTrue(accuracy.find() && Double.parseDouble(accuracy.group(1)) > 90, printed);
    LoadedLibraries loaded = LoadedLibraries.from(project.folder().resolve("maps"));
    loaded.assertFrom(folder.resolve("cache"), "libtorch_cpu.so", "libc10.so", "libprotobuf.so");
    loaded.assertNoneFrom(ENVIRONMENTS);
    loaded.assertNoneFrom(Command.ROOT);
  }

  /** Returns the program's class path. */
  private static String compile(Project project, Preset preset, Path repository) throws Exception {
    project.write("pom.xml", Files.readString(Command.ROOT.resolve("tests/jars/pytorch.pom")));
    Path demo = preset.tests().resolveSibling("examples/Demo.java");
    project.write("src/main/java/Demo.java", Files.readString(demo));
    project.write(
        "src/main/java/Main.java",
        """
        import org.bytedeco.pytorch.extras.Weights;

        void main() throws IOException {
          Demo.main(new String[0]);
          // This format needs the preset's JSON library.
          Weights.save(Map.of(), Path.of("none.safetensors"));
          Files.write(Path.of("maps"), Files.readAllBytes(Path.of("/proc/self/maps")));
        }
        """);
    // The tail has Maven's own plugins.
    Command.maven(project.folder())
        .setting("MAVEN_ARGS", "")
        .with("-Dmaven.repo.local=" + repository)
        .with("-Dmaven.repo.local.tail=" + System.getProperty("localRepository"))
        .with("compile", "dependency:build-classpath", "-Dmdep.outputFile=class-path")
        .run()
        .succeeded();
    String jars = Files.readString(project.folder().resolve("class-path"));
    assertEquals(
        List.of(true, true),
        Stream.of(jars.split(File.pathSeparator))
            .map(Path::of)
            .filter(jar -> jar.getFileName().toString().startsWith("sunda-"))
            .map(jar -> jar.startsWith(repository))
            .toList(),
        jars);
    return jars + File.pathSeparator + "target/classes";
  }

  /** The JDK is a conda package too. Returns the {@code java} of a copy, with what that links. */
  private static Path copyJdk(Path folder) throws Exception {
    Path lib = Files.createDirectories(folder.resolve("lib"));
    new Command(folder, "cp").with("-r", JDK, lib).run().succeeded();
    for (String library : List.of("libstdc++.so.6", "libgcc_s.so.1", "libz.so.1")) {
      Files.copy(TOOLCHAIN.resolve("lib").resolve(library), lib.resolve(library));
    }
    return lib.resolve(JDK.getFileName()).resolve("bin/java");
  }
}
