package org.sunda.maven;

import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Builds JavaCPP's classes with {@code native} methods, and its preset classes. */
@Mojo(
    name = "build",
    defaultPhase = LifecyclePhase.PROCESS_CLASSES,
    requiresDependencyResolution = ResolutionScope.COMPILE,
    threadSafe = true)
public final class BuildMojo extends JavacppMojo {
  /** If false, this goal does what {@code parse} does. */
  @Parameter(property = "javacpp.generate", defaultValue = "true")
  private boolean generate;

  public BuildMojo() {}

  @Override
  boolean buildsNativeMethods() {
    return generate;
  }
}
