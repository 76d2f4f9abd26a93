package org.sunda.maven;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.Resource;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.MavenProjectHelper;

/** Binds C++ headers: adds the generated Java to the project, and attaches the native libraries. */
@Mojo(
    name = "bind",
    defaultPhase = LifecyclePhase.GENERATE_SOURCES,
    requiresDependencyResolution = ResolutionScope.COMPILE,
    threadSafe = true)
public final class BindMojo extends AbstractMojo {
  /** The settings to build. */
  @Parameter(property = "sunda.config", defaultValue = "${project.basedir}/sunda.toml")
  private File config;

  /** The compiler: a path, or a name on PATH. */
  @Parameter(property = "sunda.executable", defaultValue = "sunda")
  private String executable;

  /** Whether each platform's jar holds the native dependencies and their licences too. */
  @Parameter(property = "sunda.bundle", defaultValue = "false")
  private boolean bundle;

  /** The platforms to build for, in place of those in the settings. Each gets a classifier. */
  @Parameter(property = "sunda.targets")
  private List<String> targets = List.of();

  @Parameter(defaultValue = "${project}", readonly = true)
  private MavenProject project;

  private final MavenProjectHelper helper;

  @Inject
  public BindMojo(MavenProjectHelper helper) {
    this.helper = helper;
  }

  @Override
  public void execute() throws MojoExecutionException, MojoFailureException {
    Path runtime = declaredRuntime();
    Path target = Path.of(project.getBuild().getDirectory());
    Path output = target.resolve("sunda");
    try {
      runSunda(output);
      if (Files.mismatch(runtime, output.resolve("lib/sunda-runtime.jar")) >= 0) {
        throw new MojoFailureException(
            runtime
                + " is not the runtime of this sunda. Run mvn install in share/sunda/maven of its"
                + " prefix, and depend on the version that it installs.");
      }
      project.addCompileSourceRoot(output.resolve("src").toString());
      for (NativeFiles files : NativeFiles.in(output.resolve("lib"))) {
        attach(files, target);
      }
    } catch (IOException e) {
      throw new MojoExecutionException("Cannot package the bindings: " + e, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new MojoExecutionException("Interrupted while sunda ran.", e);
    }
  }

  private Path declaredRuntime() throws MojoFailureException {
    Artifact runtime = project.getArtifactMap().get("org.sunda:sunda-runtime");
    if (runtime == null) {
      throw new MojoFailureException(
          "The bindings need Sunda's runtime. Add the dependency org.sunda:sunda-runtime.");
    }
    return runtime.getFile().toPath();
  }

  /** It runs in every build: sunda knows which files it read, and touches no unchanged output. */
  private void runSunda(Path output)
      throws IOException, InterruptedException, MojoFailureException {
    List<String> command =
        new ArrayList<>(List.of(executable, "build", config.getPath(), "-o", output.toString()));
    if (bundle) {
      command.add("--bundle");
    }
    for (String name : targets) {
      command.addAll(List.of("--target", name.strip()));
    }
    Process process;
    try {
      process =
          new ProcessBuilder(command)
              .directory(project.getBasedir())
              .redirectErrorStream(true)
              .start();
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
          getLog().warn(line.substring("warning: ".length()));
        } else {
          getLog().info(line);
        }
      }
      if (process.waitFor() != 0) {
        throw new MojoFailureException("sunda ended with status " + process.exitValue() + error);
      }
    } finally {
      process.destroy();
    }
  }

  private void attach(NativeFiles files, Path target) throws IOException {
    Path jar = target.resolve(project.getBuild().getFinalName() + "-" + files.platform() + ".jar");
    Path unpacked = target.resolve("sunda-native").resolve(files.platform());
    if (!files.areIn(jar) || !Files.exists(unpacked)) {
      // The jar goes last, since it tells the next build that all this is done.
      Files.deleteIfExists(jar);
      files.removeFrom(Path.of(project.getBuild().getTestOutputDirectory()));
      files.removeFrom(unpacked);
      files.writeInto(unpacked);
      files.writeJar(jar);
    }
    helper.attachArtifact(project, "jar", files.platform(), jar.toFile());

    // A project's own tests do not see what it attaches.
    Resource resource = new Resource();
    resource.setDirectory(unpacked.toString());
    resource.addInclude(files.folder());
    project.addTestResource(resource);
  }
}
