package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs Javadoc's own checker, DocLint, on every comment of each preset. Writing the pages would
 * take minutes, so that is left to {@link CommentsTest} on a small binding.
 */
class PresetJavadocTest {
  @TestFactory
  Stream<DynamicTest> commentsHaveNoErrors(@TempDir Path scratch) {
    return Preset.chosen().stream()
        .flatMap(preset -> preset.check("javadoc", () -> check(preset.binding(), scratch)));
  }

  private static void check(Binding binding, Path scratch) throws IOException {
    List<Path> sources = new ArrayList<>(binding.sources());
    assertFalse(sources.isEmpty());
    // A fault in the last file shows that the checker got that far.
    sources.add(Files.writeString(scratch.resolve("Faulty.java"), "/** <b> */ class Faulty {}"));
    List<String> complaints = docLint(sources, binding.classPath());
    List<String> others =
        complaints.stream().filter(text -> !text.contains("Faulty.java")).toList();
    assertEquals(List.of(), others);
    assertFalse(complaints.isEmpty(), "the checker missed the fault");
  }

  private static List<String> docLint(List<Path> sources, String classPath) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> complaints = new DiagnosticCollector<>();
    List<String> options = List.of("-cp", classPath, "-proc:none", "-Xdoclint:all,-missing");
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
      var units = files.getJavaFileObjectsFromPaths(sources);
      ((JavacTask) javac.getTask(null, files, complaints, options, null, units)).analyze();
    }
    return complaints.getDiagnostics().stream().map(Object::toString).toList();
  }
}
