package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Checks each preset's names, and compares it with the jar that JavaCPP publishes. */
@Execution(ExecutionMode.CONCURRENT)
class PresetApiTest {
  @TestFactory
  Stream<DynamicTest> hasThePublishedMembers() {
    return published().flatMap(preset -> preset.check("parity", () -> measure(preset)));
  }

  @TestFactory
  Stream<DynamicTest> additionsCaptureNoCalls() {
    return published().flatMap(preset -> preset.check("overloads", () -> resolveCalls(preset)));
  }

  @TestFactory
  Stream<DynamicTest> programsUseOnlyThePublishedApi(@TempDir Path classes) {
    return published().flatMap(preset -> preset.check("published", () -> compile(preset, classes)));
  }

  @TestFactory
  Stream<DynamicTest> noClassIsNumbered() {
    return Preset.chosen().stream()
        .flatMap(preset -> preset.check("names", () -> refuseNumberedNames(preset)));
  }

  private static Stream<Preset> published() {
    return Preset.chosen().stream().filter(Preset::isPublished);
  }

  private static void measure(Preset preset) throws IOException {
    JavaApi published = JavaApi.read(List.of(preset.publishedJar()));
    JavaApi ours = JavaApi.read(preset.binding().jars());
    Parity parity = Parity.of(published, preset.published("classes"), ours);
    Path list = Command.ROOT.resolve("build/maven/" + preset.name() + "-missing.txt");
    Files.write(list, parity.missing());
    IO.println(preset.name() + " has " + parity);
    double floor = Double.parseDouble(preset.published("floor"));
    assertTrue(parity.percent() >= floor, parity + " is under " + floor + "%. See " + list);
    compareWithList(preset, MissingMembers.of(published, preset.published("classes"), ours));
  }

  /** {@code -Dparity=rewrite} takes what is missing now as the list. */
  private static void compareWithList(Preset preset, List<String> missing) throws IOException {
    if ("rewrite".equals(System.getProperty("parity"))) {
      Files.write(preset.missingMembers(), missing);
    }
    List<String> changes =
        MissingMembers.changes(Files.readAllLines(preset.missingMembers()), missing);
    assertTrue(
        changes.isEmpty(),
        "%s has changed. If that is meant, run ./dev parity %s%n%s"
            .formatted(preset.missingMembers(), preset.name(), String.join("\n", changes)));
  }

  private static void resolveCalls(Preset preset) throws IOException {
    ChangedCalls calls =
        new ChangedCalls(
            JavaApi.read(preset.publishedClassPath()), JavaApi.read(preset.binding().jars()));
    List<String> changes = calls.find(preset.published("classes"));
    Path list = Command.ROOT.resolve("build/maven/" + preset.name() + "-overloads.txt");
    Files.write(list, changes);
    IO.println(preset.name() + " changes " + changes.size() + " of " + calls.compared() + " calls");
    assertTrue(calls.compared() > 0, "no call was compared");
    String known = Objects.requireNonNullElse(preset.published("known-changes"), "");
    long others = changes.stream().filter(change -> !change.matches(known)).count();
    assertTrue(others == 0, others + " calls have changed. See " + list);
  }

  /** Which of two namesakes gets the number depends on the headers, so a release cannot keep it. */
  private static void refuseNumberedNames(Preset preset) throws IOException {
    JavaApi api = JavaApi.read(preset.binding().jars());
    assertFalse(api.publicTypes(".*/" + preset.name() + "/.*").isEmpty());
    assertEquals(
        List.of(),
        api.publicTypes(".*_[0-9]+").stream().map(JavaApi.Type::name).toList(),
        "name these in names.txt");
  }

  private static void compile(Preset preset, Path classes) throws IOException {
    Path additions = preset.tests().resolve("additions");
    List<Path> sources =
        preset.sources().stream().filter(source -> !source.startsWith(additions)).toList();
    Javac.compile(sources, preset.publishedClassPath(), classes);
  }
}
