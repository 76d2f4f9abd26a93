package org.sunda.tests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The published jars that pom.xml fetches, and the programs of tests/javacpp that run on them. */
record JavaCppJars(Path scratch) {
  static final Path PROGRAMS = Command.ROOT.resolve("tests/javacpp");
  static final List<Path> SUNDA = in("stage/share/sunda", "sunda-runtime");
  static final List<Path> JAVACPP = in("maven/peer", "javacpp", "javacpp-linux-x86_64");
  static final List<Path> CLASSES = in("maven/beside", "openblas", "opencv");
  static final List<Path> NATIVES =
      in("maven/beside", "openblas-linux-x86_64", "opencv-linux-x86_64");
  static final List<Path> PRESETS = join(CLASSES, NATIVES);

  private static List<Path> in(String folder, String... names) {
    Path parent = Command.ROOT.resolve("build").resolve(folder);
    return Stream.of(names).map(name -> parent.resolve(name + ".jar")).toList();
  }

  static List<Path> join(List<Path> first, List<Path> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  static String expected(String program) throws IOException {
    return Files.readString(PROGRAMS.resolve(program + ".txt"));
  }

  void compile(List<Path> jars, String... programs) {
    List<Path> sources = Stream.of(programs).map(name -> PROGRAMS.resolve(name + ".java")).toList();
    Javac.compile(sources, jars, scratch.resolve("classes"));
  }

  /** A later {@code option} can name another cache than the one that these programs share. */
  Command run(List<Path> jars, String main, String... options) {
    return Command.java(scratch)
        .with(
            "-XX:TieredStopAtLevel=1",
            "-Dorg.bytedeco.javacpp.cachedir=" + scratch.resolve("cache"))
        .with((Object[]) options)
        .with("-cp", Javac.classPath(join(jars, List.of(scratch.resolve("classes")))), main);
  }
}
