package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;
import static org.sunda.tests.CasesTest.CASES;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.ThrowingSupplier;

/** Folders of tests/cases that share one binding, as {@code groups.txt} there says. */
record CaseGroup(List<String> names) {
  private static final String PACKAGE = "package = \"demo\"\nglobal = \"demo.global.api\"\n";

  /** Binds a folder into another. */
  interface Builder {
    Binding build(Path folder, Path output) throws Exception;
  }

  /** Tests the case in a folder. */
  interface Check {
    void run(Path folder, Binding binding) throws Exception;
  }

  /** The cases that are wanted and that {@code -Dcases=REGEX} matches. */
  static List<CaseGroup> of(Predicate<String> isWanted) throws IOException {
    Set<String> ungrouped = new TreeSet<>();
    try (Stream<Path> folders = Files.list(CASES)) {
      folders.filter(Files::isDirectory).forEach(f -> ungrouped.add(f.getFileName().toString()));
    }
    List<List<String>> groups = Command.IS_SLOW_RUN ? new ArrayList<>() : listedGroups();
    for (String name : groups.stream().flatMap(List::stream).toList()) {
      assertTrue(ungrouped.remove(name), "groups.txt: " + name + " is no case, or is there twice");
    }
    ungrouped.forEach(name -> groups.add(List.of(name)));

    String pattern = System.getProperty("cases", ".*");
    List<CaseGroup> chosen =
        groups.stream()
            .map(group -> group.stream().filter(isWanted.and(n -> n.matches(pattern))).toList())
            .filter(group -> !group.isEmpty())
            .map(CaseGroup::new)
            .toList();
    assertFalse(chosen.isEmpty(), "no case matches " + pattern);
    return chosen;
  }

  private static List<List<String>> listedGroups() throws IOException {
    String text = Files.readString(CASES.resolve("groups.txt")).replaceAll("#.*", "").strip();
    return Stream.of(text.split("\n\\s*\n"))
        .map(paragraph -> List.of(paragraph.strip().split("\\s+")))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** A test for each case. The stream is lazy, so the group is bound when its turn comes. */
  DynamicNode tests(String runner, Path scratch, Builder builder, Check check) {
    Expectation first = new Expectation(CASES.resolve(names.getFirst()), Platform.TESTED);
    Optional<String> reason = assertDoesNotThrow(first::reasonToSkip);
    if (names.size() == 1 && reason.isPresent()) {
      return dynamicTest(names.getFirst(), () -> abort(reason.get()));
    }
    Path output = scratch.resolve(names.getFirst());
    ThrowingSupplier<Binding> build = () -> builder.build(sources(runner), output);
    return dynamicContainer(
        names.toString(),
        Stream.of(output)
            .map(_ -> assertDoesNotThrow(build, names::toString))
            .flatMap(binding -> names.stream().map(name -> test(name, binding, check))));
  }

  private static DynamicTest test(String name, Binding binding, Check check) {
    // Maven's summary gives a dynamic test only a number, so the name goes in the failure.
    return dynamicTest(name, () -> assertAll(name, () -> check.run(CASES.resolve(name), binding)));
  }

  /** The folder to bind. Its path is the same in each run, so that the build's cache serves. */
  private Path sources(String runner) throws IOException {
    if (names.size() == 1) {
      return CASES.resolve(names.getFirst());
    }
    StringBuilder settings = new StringBuilder(PACKAGE + "headers = [\n");
    names.forEach(name -> settings.append("  '../../../../tests/cases/" + name + "/api.hpp',\n"));
    settings.append("]\n");
    for (String name : names) {
      settings.append(rulesOf(name));
    }
    Path folder = Command.ROOT.resolve("build/maven", runner, names.getFirst());
    new Project(folder).write("sunda.toml", settings.toString());
    return folder;
  }

  private static String rulesOf(String name) throws IOException {
    Path file = CASES.resolve(name).resolve("sunda.toml");
    if (!Files.exists(file)) {
      return "";
    }
    String usual = PACKAGE + "headers = [\"api.hpp\"]\n";
    String text = Files.readString(file).replaceAll("(?m)^(#.*)?\n", "");
    assertTrue(text.startsWith(usual + "[[rule]]"), name + " has more than rules, so unlist it");
    return text.substring(usual.length());
  }
}
