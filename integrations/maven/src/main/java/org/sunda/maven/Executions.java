package org.sunda.maven;

import java.util.ArrayList;
import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MavenPluginManager;
import org.apache.maven.plugin.Mojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.descriptor.PluginDescriptor;

/**
 * Reads the settings of a project's {@code build} goals before they run. JavaCPP links only there,
 * so a pom may give the libraries' folders nowhere else, and Sunda needs them for {@code parse}.
 */
record Executions(
    LifecycleExecutor lifecycle, MavenPluginManager plugins, BuildPluginManager realms) {
  List<JavacppParameters> ofBuildGoal(MavenSession session, PluginDescriptor plugin)
      throws MojoExecutionException {
    List<JavacppParameters> goals = new ArrayList<>();
    try {
      for (MojoExecution each :
          lifecycle.calculateExecutionPlan(session, "process-classes").getMojoExecutions()) {
        if (each.getPlugin().getKey().equals(plugin.getPluginLookupKey())
            && each.getGoal().equals("build")) {
          realms.getPluginRealm(session, each.getMojoDescriptor().getPluginDescriptor());
          BuildMojo goal = (BuildMojo) plugins.getConfiguredMojo(Mojo.class, session, each);
          goals.add(goal);
          plugins.releaseMojo(goal, each);
        }
      }
    } catch (Exception e) {
      throw new MojoExecutionException("Cannot read the settings of the goal build: " + e, e);
    }
    return goals;
  }
}
