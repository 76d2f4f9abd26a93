package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which way each method of tests/cases/call-tiers reaches C++. Its own program runs them. */
class CallTiersTest {
  private static final Pattern METHOD =
      Pattern.compile(
          "\\n  public [\\w\\[\\] ]+ (\\w+)\\([^\\n]*\\{\\n(.*?)\\n  }", Pattern.DOTALL);
  private static final Pattern CALL = Pattern.compile("LIB\\$\\.(call|make|inPlace)\\((\\d+)");
  private static final Set<String> OF_EVERY_CLASS = Set.of("position", "getPointer");

  @TempDir private static Path output;
  private static Set<String> criticalSlots;

  /** Only the tested platform can load the table. */
  @BeforeAll
  static void bind() throws Exception {
    Binding binding = Binding.of(CasesTest.CASES.resolve("call-tiers"), output);
    String statements =
        """
        for (String slot : args) {
          if (demo.internal.Natives$.LIB$.isCritical(Integer.parseInt(slot))) System.out.println(slot);
        }
        """;
    Command program =
        binding.program(
            Files.writeString(output.resolve("Main.java"), Javac.mainClass(statements)));
    for (Path source : binding.sources()) {
      CALL.matcher(Files.readString(source)).results().forEach(call -> program.with(call.group(2)));
    }
    criticalSlots = Set.copyOf(program.run().succeeded().out().lines().toList());
  }

  /** It is the native table that makes a call critical, and so picks the branch that runs. */
  private static String tierOf(String body) {
    for (Matcher call = CALL.matcher(body); call.find(); ) {
      String caller = call.group(1);
      boolean isCritical = criticalSlots.contains(call.group(2));
      boolean asksTable = body.contains("if (LIB$.isCritical(" + call.group(2) + "))");
      if (isCritical || !asksTable || !caller.equals("inPlace")) {
        return isCritical && caller.equals("call") ? "critical" : caller;
      }
    }
    return "memory";
  }

  /** Returns the names of a class's methods, under each way that one of their overloads takes. */
  private static Map<String, String> tiersOf(String type) throws IOException {
    Map<String, Set<String>> tiers = new TreeMap<>();
    Matcher method = METHOD.matcher(Files.readString(output.resolve("src/demo/" + type + ".java")));
    while (method.find()) {
      if (!OF_EVERY_CLASS.contains(method.group(1))) {
        tiers.computeIfAbsent(tierOf(method.group(2)), _ -> new TreeSet<>()).add(method.group(1));
      }
    }
    Map<String, String> names = new TreeMap<>();
    tiers.forEach((tier, methods) -> names.put(tier, String.join(" ", methods)));
    return names;
  }

  @Test
  void fieldsAndTheirGettersMakeNoCall() throws IOException {
    assertEquals(Map.of("memory", "sacks weight"), tiersOf("InMemory"));
  }

  @Test
  void straightCodeIsCritical() throws IOException {
    assertEquals(
        Map.of(
            "critical",
            "add corner ends larger sumOfNine swapFirstTwo",
            "inPlace",
            "ends swapFirstTwo"),
        tiersOf("Brief"));
  }

  @Test
  void whatCanBlockLoopThrowOrCallBackNeverIs() throws IOException {
    assertEquals(
        Map.of(
            "call",
            "blocksUntilReleased callsFunction callsPointer callsVirtual fillsAnyLength"
                + " initialisesAStatic jumpsBack locks loops mayThrow readsAThreadLocal recurses"
                + " releasesIfWaiting sleepsAndSaysIfWaiting spinsUntilReleased"),
        tiersOf("Ordinary"));
  }

  @Test
  void aRuleMakesAnyFunctionCritical() throws IOException {
    assertEquals(
        Map.of(
            "critical",
            "callsFunction callsPointer checked next scale sum",
            "inPlace",
            "checked scale sum"),
        tiersOf("Declared"));
  }

  @Test
  void alignedVectorCodeIsGivenACopy() throws IOException {
    assertEquals(Map.of("call", "doubleFour"), tiersOf("Aligned"));
  }

  @Test
  void anAddressThatOutlastsTheCallIsNeverInJavasHeap() throws IOException {
    assertFalse(tiersOf("Remembers").containsKey("inPlace"));
  }
}
