package org.sunda.maven;

import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Builds JavaCPP's preset classes, so that the project can be compiled against the result. */
@Mojo(
    name = "parse",
    defaultPhase = LifecyclePhase.GENERATE_SOURCES,
    requiresDependencyResolution = ResolutionScope.COMPILE,
    threadSafe = true)
public final class ParseMojo extends JavacppMojo {
  public ParseMojo() {}

  @Override
  boolean buildsNativeMethods() {
    return false;
  }
}
