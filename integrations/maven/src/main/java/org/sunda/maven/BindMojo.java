package org.sunda.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.inject.Inject;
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

  /** The dependencies whose bindings this one builds on, each as {@code groupId:artifactId}. */
  @Parameter(property = "sunda.inherit")
  private List<String> inherit = List.of();

  @Parameter(defaultValue = "${project}", readonly = true)
  private MavenProject project;

  private final MavenProjectHelper helper;

  @Inject
  public BindMojo(MavenProjectHelper helper) {
    this.helper = helper;
  }

  @Override
  public void execute() throws MojoExecutionException, MojoFailureException {
    Path target = Path.of(project.getBuild().getDirectory());
    Path output = target.resolve("sunda");
    try {
      new Sunda(executable, project, getLog()).build(arguments(), Map.of(), output);
      project.addCompileSourceRoot(output.resolve("src").toString());
      List<NativeFiles> natives = NativeFiles.in(output.resolve("lib"));
      for (NativeFiles files : natives) {
        attach(files, target);
      }
      new Manifests(project).handOn(natives.get(0).source(), helper);
    } catch (IOException e) {
      throw new MojoExecutionException("Cannot package the bindings: " + e, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new MojoExecutionException("Interrupted while sunda ran.", e);
    }
  }

  private List<String> arguments() throws IOException, MojoFailureException {
    List<String> arguments = new ArrayList<>(List.of(config.getPath()));
    if (bundle) {
      arguments.add("--bundle");
    }
    for (String name : targets) {
      arguments.addAll(List.of("--target", name.strip()));
    }
    arguments.addAll(new Manifests(project).flagsToInherit(inherit));
    return arguments;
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
