package org.sunda.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The four bindings of tests/inherit, which make a diamond, on the tested platform. */
class InheritTest {
  private static final Path SOURCES = Command.ROOT.resolve("tests/inherit");
  private static final String MANIFEST = "META-INF/sunda/geom.json";

  @TempDir private static Path built;
  private static String warnings;

  @TempDir private Path folder;

  private static Command building(Path output, Object... arguments) {
    return Command.sunda(SOURCES)
        .with("build", "--target", Platform.TESTED, "-o", output)
        .with(arguments);
  }

  private static Command building(Path output, String name, Path inherited) {
    return building(output, name + "/" + name + ".hpp", "--package", name, "--inherit", inherited);
  }

  private static Path jar(String name) {
    return built.resolve(name + "/lib/" + name + ".jar");
  }

  @BeforeAll
  static void build() throws Exception {
    warnings = "";
    for (Command build :
        List.of(
            building(built.resolve("geom"), "geom/sunda.toml"),
            building(built.resolve("route"), "route", jar("geom")),
            building(built.resolve("fare"), "fare", built.resolve("geom")),
            building(built.resolve("trip"), "trip", jar("route")).with("--inherit", jar("fare")))) {
      warnings += build.run().succeeded().err();
    }
  }

  private static void assertRefused(Command command, String message) throws Exception {
    Command.Result result = command.run();
    assertEquals(1, result.status(), result::toString);
    assertTrue(result.err().contains(message), result::err);
  }

  private Command buildingOn(Path inherited) {
    return building(folder.resolve("out"), "fare", inherited);
  }

  @Test
  void fourBindingsBehaveAsOneProgram() throws Exception {
    Binding trip = new Binding(built.resolve("trip"));
    Command.Result result = trip.program(SOURCES.resolve("Main.java")).run().succeeded();
    assertEquals("done", result.out());
    for (String said : List.of(warnings, result.err())) {
      if (Platform.TESTED.isWindows()) {
        assertTrue(said.contains("own copy of geom::detail::nextSecret()::secret"), said);
      } else {
        assertFalse(said.toLowerCase().contains("warning"), said);
      }
    }
  }

  @Test
  void aLaterBindingHasOnlyWhatIsNew() throws Exception {
    Binding trip = new Binding(built.resolve("trip"));
    assertEquals(
        List.of("fare.jar", "geom.jar", "route.jar", "sunda-runtime.jar", "trip.jar"),
        trip.jars().stream().map(each -> each.getFileName().toString()).toList());
    assertEquals(
        List.of("Drawbridge.class"),
        new Jar(jar("trip"))
            .namesIn("trip/").stream().filter(name -> name.matches("\\w+\\.class")).toList());
    assertFalse(new Jar(jar("geom")).text(MANIFEST).contains(SOURCES.toString()));
    assertTrue(buildingAgain().run().succeeded().out().contains("Up to date"));
  }

  private static Command buildingAgain() {
    return building(built.resolve("route"), "route", jar("geom"));
  }

  @Test
  void refusesAJarWithNoManifestOrAnotherVersions() throws Exception {
    assertRefused(buildingOn(folder.resolve("absent.jar")), "there is no such jar");
    assertRefused(buildingOn(SOURCES.resolve("Main.java")), "name the jar that sunda build wrote");

    Jar copy = new Jar(jar("geom")).copyInto(folder);
    String manifest = copy.text(MANIFEST);
    copy.put(MANIFEST, manifest.replace("\"format\":", "\"format\":9").getBytes(UTF_8));
    assertRefused(buildingOn(copy.file()), "geom.jar was built by a newer Sunda");
    copy.put(MANIFEST, manifest.replace("\"interface\":", "\"interface\":-").getBytes(UTF_8));
    assertRefused(buildingOn(copy.file()), "geom.jar was built by an older Sunda");
    copy.put(MANIFEST, manifest.substring(0, manifest.length() / 2).getBytes(UTF_8));
    assertRefused(buildingOn(copy.file()), "is damaged");
    copy.remove(MANIFEST);
    assertRefused(buildingOn(copy.file()), "geom.jar has no Sunda manifest");
  }

  @Test
  void refusesBindingsThatDoNotFit() throws Exception {
    assertRefused(buildingOn(jar("fare")), "has the package fare too");
    Path alone = new Jar(jar("route")).copyInto(folder).file();
    assertRefused(buildingOn(alone), "builds on the binding geom, whose jar is not beside it");
    Platform other = Platform.TESTED.isEmulated() ? Platform.LINUX_X86_64 : Platform.LINUX_ARM64;
    assertRefused(buildingOn(jar("geom")).with("--target", other), "and not for " + other);

    String text = "#undef GEOM_WIDE\n#include <geom.hpp>\nvoid visit(geom::Place);";
    Path narrow = new Project(folder).write("narrow.hpp", text);
    assertRefused(
        building(folder.resolve("out"), narrow, "--package", "narrow", "--inherit", jar("geom")),
        "'geom::Place' has another size");
  }

  @Test
  void anotherBuildOfTheEarlierBindingIsRefused() throws Exception {
    // The Java of the two builds is the same.
    Path other = folder.resolve("other");
    Path settings = folder.resolve("geom/sunda.toml");
    new Command(folder, "cp").with("-r", SOURCES.resolve("geom"), folder).run().succeeded();
    Path header = folder.resolve("geom/include/geom.hpp");
    Files.writeString(header, Files.readString(header).replace("2 * code", "3 * code"));
    building(other, settings).run().succeeded();
    Path otherJar = other.resolve("lib/geom.jar");

    assertRefused(
        buildingOn(jar("route")).with("--inherit", otherJar),
        "route.jar was built on another build of geom");
    Files.copy(jar("route"), other.resolve("lib/route.jar"));
    Path main =
        new Project(folder).write("Main.java", Javac.mainClass("route.global.route.own();"));
    assertRefused(
        new Binding(other).program(main),
        "UnsatisfiedLinkError: route builds on the binding geom, but on another build of it");
  }

  @Test
  void eachClassLoaderHasItsOwnPair() throws Exception {
    assumeTrue(Command.IS_SLOW_RUN || Platform.TESTED.isEmulated());
    List<String> urls = new ArrayList<>();
    for (String name : List.of("geom", "route")) {
      urls.add("new java.io.File(\"../route/lib/" + name + ".jar\").toURI().toURL()");
    }
    String program =
        """
        public class Main {
          public static void main(String[] args) throws Exception {
            java.net.URL[] jars = {%s};
            for (int i = 0; i < 2; i++) {
              ClassLoader own = new java.net.URLClassLoader(jars);
              own.loadClass("route.global.route").getMethod("takeTicket").invoke(null);
              Class<?> geom = own.loadClass("geom.global.geom");
              System.out.print(geom.getMethod("nextTicket").invoke(null));
            }
          }
        }
        """
            .formatted(String.join(", ", urls));
    Project runtime = new Project(built.resolve("runtime"));
    Path main = runtime.write("Main.java", program);
    Path lib = Files.createDirectory(runtime.folder().resolve("lib"));
    new Jar(jar("geom").resolveSibling("sunda-runtime.jar")).copyInto(lib);
    assertEquals("102102", new Binding(runtime.folder()).program(main).run().succeeded().out());
  }
}
