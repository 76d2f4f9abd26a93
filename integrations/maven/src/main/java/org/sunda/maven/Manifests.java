package org.sunda.maven;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.Resource;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.MavenProjectHelper;

/** Lets one module's binding inherit another's, by the manifest in that one's jar. */
record Manifests(MavenProject project) {
  private static final String FOLDER = "META-INF/sunda/";

  /** Ends the name of the file with a build's folders, which sunda looks for beside a jar. */
  private static final String FOLDERS = "-folders.json";

  /** The file that an output folder has for a jar that was built there, and not inherited. */
  static Path foldersOf(Path jar) {
    String name = jar.getFileName().toString().replaceFirst("\\.jar$", FOLDERS);
    return jar.getParent().resolveSibling(".sunda").resolve(name);
  }

  /** Returns the flags for these dependencies, and for the bindings that they depend on. */
  List<String> flagsToInherit(List<String> coordinates) throws IOException, MojoFailureException {
    List<String> flags = new ArrayList<>();
    for (String name : coordinates) {
      Artifact named = dependency(name.strip());
      for (Artifact each : project.getArtifacts()) {
        boolean isBelow = each.getDependencyTrail().contains(named.getId());
        if (each == named || (isBelow && hasManifest(each.getFile().toPath()))) {
          flags.addAll(List.of("--inherit", each.getFile().getPath()));
        }
      }
    }
    return flags;
  }

  private Artifact dependency(String name) throws MojoFailureException {
    for (Artifact each : project.getArtifacts()) {
      if (!each.hasClassifier() && name.equals(each.getGroupId() + ":" + each.getArtifactId())) {
        return each;
      }
    }
    throw new MojoFailureException(
        "To inherit " + name + ", add it as a dependency, and name it as groupId:artifactId.");
  }

  private static boolean hasManifest(Path classes) throws IOException {
    if (!classes.toString().endsWith(".jar")) {
      return Files.exists(classes.resolve(FOLDER));
    }
    try (ZipFile zip = new ZipFile(classes.toFile())) {
      return zip.stream().anyMatch(entry -> entry.getName().startsWith(FOLDER));
    }
  }

  /** Puts the manifest of a binding's jar among the project's resources, and attaches the rest. */
  void handOn(Path jar, MavenProjectHelper helper) throws IOException {
    Path target = Path.of(project.getBuild().getDirectory());
    Path classes = Path.of(project.getBuild().getOutputDirectory());
    Path resources = target.resolve("sunda-resources");
    String name = FOLDER + jar.getFileName().toString().replaceFirst("\\.jar$", ".json");
    removeOthers(resources.resolve(name));
    removeOthers(classes.resolve(name));
    try (FileSystem zip = FileSystems.newFileSystem(jar)) {
      copy(zip.getPath(name), resources.resolve(name));
    }
    Resource resource = new Resource();
    resource.setDirectory(resources.toString());
    project.addResource(resource);

    // Before it is packaged, another module of the same build gets the folder of classes.
    copy(foldersOf(jar), Path.of(classes + FOLDERS));
    Path attached = target.resolve(project.getBuild().getFinalName() + FOLDERS);
    copy(foldersOf(jar), attached);
    helper.attachArtifact(project, "json", "folders", attached.toFile());
  }

  /** They are of a package that the binding no longer has. */
  private static void removeOthers(Path manifest) throws IOException {
    if (Files.exists(manifest.getParent())) {
      try (Stream<Path> files = Files.list(manifest.getParent())) {
        for (Path other : files.filter(file -> !file.equals(manifest)).toList()) {
          Files.delete(other);
        }
      }
    }
  }

  /** A file that stays as it is lets Maven skip the later steps. */
  private static void copy(Path from, Path to) throws IOException {
    byte[] bytes = Files.readAllBytes(from);
    if (!Files.exists(to) || !Arrays.equals(bytes, Files.readAllBytes(to))) {
      Files.createDirectories(to.getParent());
      Files.write(to, bytes);
    }
  }
}
