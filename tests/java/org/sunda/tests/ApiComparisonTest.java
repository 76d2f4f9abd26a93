package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The checks of a preset's API find what they are meant to. */
@Execution(ExecutionMode.CONCURRENT)
class ApiComparisonTest {
  @TempDir private Path folder;

  @Test
  void parityAllowsInheritanceAndNarrowerResults() throws IOException {
    JavaApi published =
        api(
            "public int size; public Api(int n) {} public Base self() { return this; } public void"
                + " gone() {} public void moved() {} public int wider() { return 0; }",
            "");
    JavaApi ours =
        api(
            "public int size; public Api self() { return this; } public long wider() { return 0; }",
            "public Base() {} public Base(int n) {} public void moved() {}");
    Parity parity = Parity.of(published, "Api", ours);
    assertEquals(List.of("Api <init>(I)V", "Api gone()V", "Api wider()I"), parity.missing());
    assertEquals("50.00% (3 of 6 members)", parity.toString());
  }

  @Test
  void theListOfMissingMembersShowsEachLossAndGain() throws IOException {
    String kept = "public void fill(String s) {} ";
    String lost = "public void fill(int n) {} public void ink() {} public void ink(int n) {}";
    JavaApi published = api(kept + lost, "");
    List<String> missing = MissingMembers.of(published, "Api", api(kept, ""));
    assertEquals(List.of("Api.fill(int)", "Api.ink"), missing);
    assertEquals(List.of("Api"), MissingMembers.of(published, "Api", api("Api() {}", "")));
    assertEquals(
        List.of("+ Api.ink", "- Api.ink(int)"),
        MissingMembers.changes(List.of("Api.fill(int)", "Api.ink(int)"), missing));
  }

  @Test
  void findsEachKindOfChangedCall() throws IOException {
    String kept =
        """
        public void sum(long... dimensions) {}
        public void to(@org.bytedeco.javacpp.annotation.ByVal(nullValue = "{}") Base options) {}
        public void fill(Base values) {}
        """;
    JavaApi published =
        api(kept + "public void view(long... a) {} public static void make() {}", "");
    JavaApi ours =
        api(
            kept
                + "public void view(long[] a) {} public void make() {} public void to(String s) {}"
                + " public void fill(String s) {}",
            "public void sum(double scale) {}");
    assertEquals(
        List.of(
            "ambiguous: Api.to(null) was (Base), is (Base) or (String)",
            "captured: Api.sum(int) was (long...), is (double)",
            "captured: Api.sum(long) was (long...), is (double)",
            "not static: Api.make() was (), is ()",
            "refused: Api.view() was (long...), is ",
            "refused: Api.view(int) was (long...), is ",
            "refused: Api.view(int, int) was (long...), is ",
            "refused: Api.view(long) was (long...), is ",
            "refused: Api.view(long, long) was (long...), is "),
        new ChangedCalls(published, ours).find("Api"));
    assertEquals(List.of(), new ChangedCalls(published, published).find("Api"));
  }

  /** A class {@code Api} and its superclass {@code Base}, with these members. */
  private JavaApi api(String members, String inherited) throws IOException {
    Path classes = Files.createTempDirectory(folder, "api");
    Path source = classes.resolve("Api.java");
    Files.writeString(
        source, "public class Api extends Base {%s} class Base {%s}".formatted(members, inherited));
    Javac.compile(
        List.of(source),
        List.of(Command.ROOT.resolve("build/stage/share/sunda/sunda-runtime.jar")),
        classes);
    Path jar = folder.resolve(classes.getFileName() + ".jar");
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", jar.toString(), "-C", classes.toString(), ".");
    return JavaApi.read(List.of(jar));
  }
}
