package org.sunda.tests;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The output folder of one {@code sunda build}, and programs that run on it. */
record Binding(Path output) {
  /** Builds a folder's {@code sunda.toml}, or else its {@code api.hpp} with no configuration. */
  static Command building(Path folder, Path output) {
    Command build = Command.sunda(folder).with("build", "-o", output);
    if (Platform.TESTED.isEmulated()) {
      build.with("--target", Platform.TESTED);
      build.setting("SUNDA_LIBRARIES", Platform.TESTED.libraries());
    }
    return Files.exists(folder.resolve("sunda.toml"))
        ? build
        : build.with("api.hpp", "--package", "demo", "--global", "demo.global.api");
  }

  /** The same. A {@code lib.cpp} first becomes a library, so that Sunda sees none of its bodies. */
  static Command buildingCase(Path folder, Path output, String... flags)
      throws IOException, InterruptedException {
    if (!Files.exists(folder.resolve("lib.cpp"))) {
      return building(folder, output);
    }
    Path libraries = Files.createDirectories(Path.of(output + "-library"));
    Platform.TESTED
        .sharedLibrary(folder, libraries, "case")
        .with("lib.cpp")
        .with((Object[]) flags)
        .run()
        .succeeded();
    Command build = building(folder, output).with("-L", libraries, "-l", "case");
    // For the DLLs of MinGW's that the library needs.
    return Platform.TESTED.isWindows()
        ? build.with("-L", Platform.TESTED.libraries().resolve("bin"))
        : build;
  }

  static Binding of(Path folder, Path output) throws IOException, InterruptedException {
    buildingCase(folder, output).run().succeeded();
    return new Binding(output);
  }

  List<Path> jars() throws IOException {
    try (Stream<Path> jars = Files.list(output.resolve("lib"))) {
      return jars.sorted().toList();
    }
  }

  List<Path> sources() throws IOException {
    return Javac.sourcesUnder(output.resolve("src"));
  }

  String classPath() throws IOException {
    return Javac.classPath(jars());
  }

  /** Compiles a program with a {@code Main} class, and returns the command that runs it. */
  Command program(Path source, String... options) throws IOException {
    String main = source.getFileName().toString().replace(".java", "");
    return java(List.of(source)).with((Object[]) options).with(main);
  }

  /** The same for a {@code Main.java}, on a platform other than the tested one. */
  Command programOn(Platform platform, Path source) throws IOException {
    return platform.java(output).with("-cp", classPathWith(List.of(source)), "Main");
  }

  /** Compiles some classes, and returns a {@code java} command that has them on its class path. */
  Command java(List<Path> sources) throws IOException {
    return Command.java(output).with("-cp", classPathWith(sources));
  }

  private String classPathWith(List<Path> sources) throws IOException {
    // Several programs of one name may run on a binding at once.
    Path classes = Files.createTempDirectory(output, "program");
    Javac.compile(sources, jars(), classes);
    return classPath() + File.pathSeparator + classes;
  }

  String explain(String name) throws IOException, InterruptedException {
    return Command.sunda(output).with("explain", name, "-o", output).run().succeeded().out();
  }
}
