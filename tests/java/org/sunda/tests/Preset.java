package org.sunda.tests;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.Executable;

/** A folder of presets/, which ./dev has built. */
record Preset(String name) {
  private static final Path PEERS = Command.ROOT.resolve("build/maven/peer");

  /** Those that {@code -Dpresets="NAME NAME"} lists. */
  static List<Preset> chosen() {
    return Stream.of(System.getProperty("presets", "").split(" "))
        .filter(name -> !name.isEmpty())
        .map(Preset::new)
        .toList();
  }

  /** A test of this preset, or none if {@code -Dchecks=REGEX} leaves it out. */
  Stream<DynamicTest> check(String check, Executable body) {
    return check.matches(System.getProperty("checks", ".*"))
        ? Stream.of(DynamicTest.dynamicTest(name + " " + check, body))
        : Stream.empty();
  }

  Binding binding() {
    return new Binding(Command.ROOT.resolve("build").resolve(name));
  }

  Path tests() {
    return Command.ROOT.resolve("presets").resolve(name).resolve("tests");
  }

  List<Path> sources() throws IOException {
    return Javac.sourcesUnder(tests());
  }

  List<Path> examples() throws IOException {
    return Javac.sourcesUnder(tests().resolveSibling("examples"));
  }

  /** Whether JavaCPP has a preset of this name to compare with. */
  boolean isPublished() {
    return Files.exists(publishedSettings());
  }

  String published(String key) throws IOException {
    Properties settings = new Properties();
    try (Reader text = Files.newBufferedReader(publishedSettings())) {
      settings.load(text);
    }
    return settings.getProperty(key);
  }

  Path missingMembers() {
    return tests().resolve("missing-members.txt");
  }

  Path publishedJar() {
    return PEERS.resolve(name + ".jar");
  }

  List<Path> publishedClassPath() {
    return List.of(publishedJar(), PEERS.resolve("javacpp.jar"));
  }

  private Path publishedSettings() {
    return tests().resolve("published.properties");
  }
}
