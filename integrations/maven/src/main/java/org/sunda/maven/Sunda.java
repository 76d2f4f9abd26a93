package org.sunda.maven;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.MavenProject;

/** Runs the compiler for a project, and passes its messages on. */
record Sunda(String executable, MavenProject project, Log log) {
  static final String RUNTIME = "org.sunda:sunda-runtime";

  Path declaredRuntime() throws MojoFailureException {
    Artifact runtime = project.getArtifactMap().get(RUNTIME);
    if (runtime == null) {
      throw new MojoFailureException(
          "The bindings need Sunda's runtime. Add the dependency " + RUNTIME + ".");
    }
    return runtime.getFile().toPath();
  }

  /** It runs in every build: sunda knows which files it read, and touches no unchanged output. */
  void build(List<String> arguments, Map<String, String> environment, Path output)
      throws IOException, InterruptedException, MojoFailureException {
    Path runtime = declaredRuntime();
    List<String> command = new ArrayList<>(List.of(executable, "build", "-o", output.toString()));
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command).directory(project.getBasedir());
    builder.environment().putAll(environment);
    run(builder.redirectErrorStream(true));
    if (Files.mismatch(runtime, output.resolve("lib/sunda-runtime.jar")) >= 0) {
      throw new MojoFailureException(
          runtime
              + " is not the runtime of this sunda. Run mvn install in share/sunda/maven of its"
              + " prefix, and depend on the version that it installs.");
    }
  }

  private void run(ProcessBuilder builder)
      throws IOException, InterruptedException, MojoFailureException {
    log.debug(String.join(" ", builder.command()));
    Process process;
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new MojoFailureException(
          e.getMessage() + ". Put sunda on PATH, or name it with -Dsunda.executable.", e);
    }
    try (BufferedReader reader = process.inputReader(StandardCharsets.UTF_8)) {
      StringBuilder error = new StringBuilder();
      for (String line = reader.readLine(); line != null; line = reader.readLine()) {
        if (!error.isEmpty() || line.startsWith("error: ")) {
          error.append('\n').append(line);
        } else if (line.startsWith("warning: ")) {
          log.warn(line.substring("warning: ".length()));
        } else {
          log.info(line);
        }
      }
      if (process.waitFor() != 0) {
        throw new MojoFailureException("sunda ended with status " + process.exitValue() + error);
      }
    } finally {
      process.destroy();
    }
  }
}
