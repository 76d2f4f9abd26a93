package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.sunda.tests.JavaCppJars.JAVACPP;
import static org.sunda.tests.JavaCppJars.SUNDA;
import static org.sunda.tests.JavaCppJars.join;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The projects of tests/javacpp/maven, which are JavaCPP's until their coordinates are changed. */
@Execution(ExecutionMode.CONCURRENT)
final class MavenJavaCppTest {
  private static final String THEIRS =
      "<groupId>org.bytedeco</groupId>\\s*<artifactId>javacpp</artifactId>\\s*<version>.*</version>";
  private static final String OURS =
      "<groupId>org.sunda</groupId><artifactId>%s</artifactId><version>0.1.0</version>";

  @TempDir private static Path home;

  @TempDir private Path folder;

  @BeforeAll
  static void installThePlugin() throws Exception {
    Path share = SUNDA.getFirst().getParent();
    new Command(home, "cp")
        .with("-r", share.resolve("maven"), SUNDA.getFirst(), ".")
        .run()
        .succeeded();
    maven(home.resolve("maven")).with("install").run().succeeded();
  }

  /** It installs into a repository of its own, since other tests install the same artifacts. */
  private static Command maven(Path project) {
    Matcher usual =
        Pattern.compile("-Dmaven.repo.local=(\\S+)")
            .matcher(System.getenv().getOrDefault("MAVEN_ARGS", ""));
    return Command.maven(project)
        .with("-Dmaven.repo.local=" + home.resolve("repository"))
        .with("-Dmaven.repo.local.tail=" + (usual.find() ? usual.group(1) : ""))
        .with("-Dsunda.executable=" + Command.SUNDA);
  }

  private Path project() {
    return folder.resolve("my project");
  }

  private void copy(String name) throws Exception {
    Path original = JavaCppJars.PROGRAMS.resolve("maven").resolve(name);
    new Command(folder, "cp").with("-r", original, project()).run().succeeded();
  }

  private void replace(String file, String pattern, String text) throws Exception {
    Path path = project().resolve(file);
    String before = Files.readString(path);
    String after = before.replaceFirst(pattern, text);
    assertFalse(after.equals(before), pattern + " is not in " + file);
    Files.writeString(path, after);
  }

  private void changeCoordinates() throws Exception {
    replace("pom.xml", THEIRS, OURS.formatted("sunda-runtime"));
    replace("pom.xml", THEIRS, OURS.formatted("sunda-maven-plugin"));
  }

  private String build(String... words) throws Exception {
    return maven(project()).with((Object[]) words).run().succeeded().out();
  }

  private String run(List<Path> runtime, String classes, String main) throws Exception {
    Path built = project().resolve("target").resolve(classes);
    return new JavaCppJars(folder).run(join(runtime, List.of(built)), main).run().succeeded().out();
  }

  private static void assertSays(String log, String... phrases) {
    for (String phrase : phrases) {
      assertTrue(log.contains(phrase), phrase + " is not in:\n" + log);
    }
  }

  @Test
  void classesWithNativeMethodsAreRewrittenOnce() throws Exception {
    copy("annotated");
    changeCoordinates();
    assertSays(build("package"), "[WARNING] deleteJniFiles has no effect.");
    assertEquals("42 new pence 255\n", run(SUNDA, "shop-1.jar", "shop.Shop"));
    assertSays(build("process-classes"), "Nothing to compile", "Up to date");
    assertEquals("42 new pence 255\n", run(SUNDA, "classes", "shop.Shop"));
  }

  @Test
  @EnabledIfSystemProperty(named = "slow", matches = "true")
  void eachEditTakesEffectWithoutAClean() throws Exception {
    String source = "src/main/java/shop/Shop.java";
    copy("annotated");
    build("package");
    assertEquals("42 new pence 255\n", run(JAVACPP, "shop-1.jar", "shop.Shop"));
    changeCoordinates();
    build("package");
    replace("src/main/cpp/till.cpp", "\\+= pence", "+= 2 * pence");
    build("package");
    assertEquals("84 new pence 255\n", run(SUNDA, "shop-1.jar", "shop.Shop"));
    replace(source, "ring\\(40\\)", "ring(1)");
    build("package");
    assertEquals("6 new pence 255\n", run(SUNDA, "shop-1.jar", "shop.Shop"));

    replace(source, "static native int largestChar", "@Name(\"absent\") $0");
    Command.Result broken = maven(project()).with("package").run();
    assertEquals(1, broken.status());
    assertTrue(broken.out().matches("(?s).*\\[ERROR][^\n]*largestChar.*"), broken.out());
  }

  @Test
  @EnabledIfSystemProperty(named = "slow", matches = "true")
  void presetsReplaceWhatJavaCppGenerated() throws Exception {
    Path point = project().resolve("src/gen/java/atlas/geom/Point.java");
    copy("presets");
    build("package");
    assertEquals("7 14 7\n", run(JAVACPP, "atlas-1.jar", "atlas.Main"));
    Path outdated = point.resolveSibling("Gone.java");
    Files.writeString(outdated, Files.readAllLines(point).getFirst() + "\nno Java");

    changeCoordinates();
    build("clean", "package");
    assertSays(Files.readString(point), "Generated by Sunda", "extends AbstractPoint");
    assertFalse(Files.exists(outdated));
    // The library is in the jar.
    Files.delete(project().resolve("cpp/linux-x86_64/libgeom.so"));
    assertEquals("7 14 7\n", run(SUNDA, "atlas-1.jar", "atlas.Main"));

    replace("cpp/route.hpp", "2 \\*", "3 *");
    replace("src/main/java/atlas/geom/AbstractPoint.java", "\\.y\\(y\\)", ".y(2 * y)");
    build("package");
    assertEquals("11 33 11\n", run(SUNDA, "atlas-1.jar", "atlas.Main"));
  }

  @Test
  @EnabledIfSystemProperty(named = "slow", matches = "true")
  void aProjectOfJava8GetsOnlyClasses() throws Exception {
    copy("presets");
    changeCoordinates();
    replace("pom.xml", "release>17<", "release>8<");
    // Before the goal parse existed, the goal build did its work too.
    replace(
        "pom.xml", "(?s)(<id>parser</id>)(.*?)parse<", "$1<phase>generate-sources</phase>$2build<");
    assertSays(build("package"), "[WARNING] outputDirectory gets no Java");
    assertEquals("7 14 7\n", run(SUNDA, "atlas-1.jar", "atlas.Main"));
  }
}
