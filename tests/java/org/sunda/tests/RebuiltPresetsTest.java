package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.sunda.tests.JavaCppJars.JAVACPP;
import static org.sunda.tests.JavaCppJars.join;

import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Builds JavaCPP's published presets from their hand-written classes alone. Each must have the
 * published members, and a program that was compiled against the published jar must print the same.
 */
final class RebuiltPresetsTest {
  private static final Path PROGRAMS = Command.ROOT.resolve("tests/preset-classes/published");
  private static final String HAND_WRITTEN =
      ".*/((presets|helper)/[^/]*|Abstract[^/]*|CvArr|(Cv|Ipl)\\w*Array)\\.class";

  @TempDir Path folder;
  private final List<Path> published = new ArrayList<>();
  private final List<Path> natives = new ArrayList<>();

  @Test
  void fftw() throws Exception {
    fetch("fftw", "3.3.10");
    Binding binding = build("fftw", "fftw3", List.of(), "-I", Fetched.folderOf("fftw"));
    requireParity(binding, "fftw/.*");
    requireSameOutput(binding, "Fftw");
  }

  @Test
  @EnabledIfSystemProperty(named = "slow", matches = "true")
  void tesseractOnLeptonica() throws Exception {
    fetch("leptonica", "1.87.0");
    Binding leptonica = build("leptonica", "leptonica", List.of());
    requireParity(leptonica, "leptonica/.*");
    requireSameOutput(leptonica, "Leptonica");

    fetch("tesseract", "5.5.2");
    Path prefix = Fetched.folderOf("tesseract");
    // The platform's jar has no headers. Its library needs the Leptonica of the other jar.
    Path headers = Files.createDirectory(folder.resolve("include"));
    Files.createSymbolicLink(headers.resolve("tesseract"), prefix.resolve("include/tesseract"));
    Binding tesseract = build("tesseract", "tesseract", leptonica.jars(), "-I", headers);
    requireParity(tesseract, "tesseract/.*");
    requireSameOutput(tesseract, "Tesseract", "-Dtessdata=" + prefix.resolve("share/tessdata"));
  }

  @Test
  @EnabledIfSystemProperty(named = "slow", matches = "true")
  void openCv() throws Exception {
    fetch("openblas", "0.3.31");
    fetch("opencv", "4.13.0");
    Binding core = build("opencv", "opencv_core", List.of());
    Binding imgproc = build("opencv", "opencv_imgproc", core.jars());
    for (String module : List.of("opencv_core", "opencv_imgproc")) {
      requireParity(imgproc, "opencv/(" + module + "/.*|(global|helper|presets)/" + module + ".*)");
    }
    requireSameOutput(imgproc, "OpenCv");
  }

  private void fetch(String name, String version) throws Exception {
    String artifact = "org.bytedeco:" + name + ":" + version + "-1.5.13:jar";
    for (String classifier : List.of("", ":linux-x86_64")) {
      Command.maven(folder)
          .with("org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy")
          .with("-Dartifact=" + artifact + classifier, "-DoutputDirectory=.", "-Dmdep.stripVersion")
          .run()
          .succeeded();
    }
    published.add(folder.resolve(name + ".jar"));
    natives.add(folder.resolve(name + "-linux-x86_64.jar"));
    try (FileSystem jar = FileSystems.newFileSystem(published.getLast());
        Stream<Path> files = Files.walk(jar.getPath("org"))) {
      for (Path file : files.filter(each -> each.toString().matches(HAND_WRITTEN)).toList()) {
        Path copy = folder.resolve("classes").resolve(file.toString());
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    }
  }

  private Binding build(String name, String preset, List<Path> earlier, Object... flags)
      throws Exception {
    List<Path> classPath = join(join(List.of(folder.resolve("classes")), natives), earlier);
    Command.sunda(folder)
        .setting("JDK_JAVA_OPTIONS", cacheOption())
        .with("build", "--javacpp", "org.bytedeco." + name + ".presets." + preset)
        .with("--class-path", Javac.classPath(classPath), "-o", preset)
        .with(flags)
        .run()
        .succeeded();
    return new Binding(folder.resolve(preset));
  }

  private String cacheOption() {
    return "-Dorg.bytedeco.javacpp.cachedir=" + folder.resolve("cache");
  }

  private void requireParity(Binding binding, String classes) throws Exception {
    Parity parity =
        Parity.of(JavaApi.read(published), "org/bytedeco/" + classes, JavaApi.read(binding.jars()));
    System.out.println(classes + ": " + parity);
    assertTrue(parity.percent() >= 98, parity + " lacks:\n" + String.join("\n", parity.missing()));
  }

  private void requireSameOutput(Binding binding, String program, String... options)
      throws Exception {
    List<Path> theirs = join(join(JAVACPP, published), natives);
    Path classes = folder.resolve(program);
    Javac.compile(List.of(PROGRAMS.resolve(program + ".java")), theirs, classes);
    List<String> outputs = new ArrayList<>();
    for (List<Path> jars : List.of(theirs, binding.jars())) {
      Command run = Command.java(folder).with(cacheOption()).with((Object[]) options);
      run.with("-cp", Javac.classPath(join(jars, List.of(classes))), program);
      outputs.add(run.run().succeeded().out());
    }
    assertFalse(outputs.getFirst().isEmpty());
    assertEquals(outputs.getFirst(), outputs.getLast());
  }
}
