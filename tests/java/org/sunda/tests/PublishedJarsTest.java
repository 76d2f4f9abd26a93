package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.sunda.tests.JavaCppJars.JAVACPP;
import static org.sunda.tests.JavaCppJars.SUNDA;
import static org.sunda.tests.JavaCppJars.join;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Libraries that stand on JavaCPP, as they are published. Each program of {@code
 * tests/javacpp/published} is compiled against JavaCPP's runtime, and prints the same on Sunda's.
 */
@EnabledIfSystemProperty(named = "slow", matches = "true")
final class PublishedJarsTest {
  @ParameterizedTest
  @ValueSource(strings = {"nd4j", "onnxruntime", "javacv", "tensorflow"})
  void runUnchanged(String name, @TempDir Path folder) throws Exception {
    String sources = "published/" + name;
    List<Path> jars = fetch(JavaCppJars.PROGRAMS.resolve(sources).resolve("pom.xml"), folder);
    JavaCppJars programs = new JavaCppJars(folder);
    programs.compile(join(JAVACPP, jars), sources + "/Main");
    String[] options = {
      "-Djava.awt.headless=true", "-Dorg.bytedeco.javacpp.logger=" + logger(name)
    };
    Command.Result result = programs.run(join(SUNDA, jars), "Main", options).run().succeeded();
    assertEquals(JavaCppJars.expected(sources + "/expected"), result.out(), result.err());
    if (name.equals("nd4j")) {
      String warning = "WARN org.bytedeco.javacpp.Loader - org.bytedeco:openblas:0.3.19-1.5.7";
      assertTrue(result.err().contains(warning), result.err());
    }
  }

  /** Only ND4J brings SLF4J. */
  private static String logger(String name) {
    return name.equals("nd4j") ? "slf4j" : "";
  }

  private static List<Path> fetch(Path pom, Path folder) throws Exception {
    Files.copy(pom, folder.resolve("pom.xml"));
    Command.maven(folder)
        .with("org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies")
        .with("-DoutputDirectory=jars", "-DexcludeArtifactIds=javacpp")
        .run()
        .succeeded();
    try (Stream<Path> jars = Files.list(folder.resolve("jars"))) {
      return jars.sorted().toList();
    }
  }
}
