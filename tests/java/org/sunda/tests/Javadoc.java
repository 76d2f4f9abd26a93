package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.DocumentationTool;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Runs the JDK's javadoc on generated Java. */
final class Javadoc {
  private Javadoc() {}

  /** Fails if it has any complaint but a missing comment. */
  static void write(Binding binding, Path pages) throws IOException {
    DocumentationTool javadoc = ToolProvider.getSystemDocumentationTool();
    StringWriter messages = new StringWriter();
    List<String> options =
        new ArrayList<>(List.of("-cp", binding.classPath(), "-d", pages.toString()));
    options.addAll(List.of("-quiet", "-noindex", "-Xdoclint:all,-missing", "-Werror"));
    try (StandardJavaFileManager files = javadoc.getStandardFileManager(null, null, null)) {
      var sources = files.getJavaFileObjectsFromPaths(binding.sources());
      assertTrue(
          javadoc.getTask(messages, files, null, null, options, sources).call(),
          messages::toString);
    }
  }
}
