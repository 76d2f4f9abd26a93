package org.sunda.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.inject.Inject;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MavenPluginManager;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.sunda.maven.NamedClasses.Native;
import org.sunda.maven.NamedClasses.Preset;

/**
 * What {@code parse} and {@code build} do.
 *
 * <p>JavaCPP writes Java in the first and a library in the second. Sunda makes both at once, so
 * {@code parse} builds each preset whole and unpacks it among the project's classes. Maven then
 * compiles the rest. {@code build} unpacks the same again over what Maven has compiled, and builds
 * anew only where hand-written classes have native methods or have changed.
 */
abstract class JavacppMojo extends JavacppParameters {
  /** The compiler: a path, or a name on PATH. */
  @Parameter(property = "sunda.executable", defaultValue = "sunda")
  private String executable;

  /** The platforms to build for, in place of the one that {@code properties} names. */
  @Parameter(property = "sunda.targets")
  private List<String> targets = List.of();

  @Parameter(defaultValue = "${project}", readonly = true)
  private MavenProject project;

  @Parameter(defaultValue = "${session}", readonly = true)
  private MavenSession session;

  @Parameter(defaultValue = "${plugin}", readonly = true)
  private PluginDescriptor plugin;

  @Parameter(defaultValue = "${mojoExecution}", readonly = true)
  private MojoExecution execution;

  @Inject private LifecycleExecutor lifecycle;
  @Inject private MavenPluginManager plugins;
  @Inject private BuildPluginManager realms;

  private Path folder;
  private ClassFolder classes;

  abstract boolean buildsNativeMethods();

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    all(targetDirectories, targetDirectory).forEach(project::addCompileSourceRoot);
    if (skip) {
      getLog().info("Skipped");
      return;
    }
    try {
      JavacppSettings settings = new JavacppSettings(List.of(this));
      settings
          .properties()
          .forEach((key, value) -> project.getProperties().setProperty("javacpp." + key, value));
      if (runsCommand()) {
        File directory = workingDirectory != null ? workingDirectory : project.getBasedir();
        new BuildCommand(all(buildCommand, null), directory, settings, getLog())
            .run(givenClassPath(), ownFolder("resources"));
      } else if (!names().isEmpty()) {
        report(settings);
        buildNamed();
      } else if (all(targetDirectories, targetDirectory).isEmpty()) {
        getLog().info("Nothing to build: there is no classOrPackageName.");
      }
    } catch (IOException e) {
      throw new MojoExecutionException("Cannot build the bindings: " + e, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new MojoExecutionException("Interrupted while a command ran.", e);
    }
  }

  private void report(JavacppSettings settings) {
    unhonoured().forEach((name, why) -> getLog().warn(name + " has no effect. " + why));
    for (String key : settings.unhonoured()) {
      getLog().warn(key + " has no effect. Sunda has its own compiler: use compilerOptions.");
    }
  }

  private void buildNamed()
      throws IOException, InterruptedException, MojoExecutionException, MojoFailureException {
    folder = classFolder();
    classes = new ClassFolder(folder, workFolder("classes-" + folder.getFileName()));
    Path originals = ownFolder("originals");
    classes.copyOriginalsTo(originals);
    Set<String> names = namesOn(classPath(originals));
    List<Path> loadable = new ArrayList<>(classPath(originals));
    loadable.addAll(List.of(folder, sunda().declaredRuntime()));
    NamedClasses named = NamedClasses.of(names, loadable, !buildsNativeMethods());
    if (named.presets().isEmpty() && named.natives().isEmpty()) {
      String kinds = buildsNativeMethods() ? "preset, and no class with native methods" : "preset";
      getLog().warn("classOrPackageName " + String.join(", ", names()) + " has no " + kinds + ".");
      return;
    }
    if (clean && outputDirectory != null && !folder.startsWith(outputDirectory.toPath())) {
      Folders.keepOnly(outputDirectory.toPath(), Set.of());
    }

    List<Preset> presets = new ArrayList<>(named.presets());
    presets.removeIf(preset -> hasJavacppsClasses(preset, names, named));
    List<Native> natives = new ArrayList<>();
    for (Native type : named.natives()) {
      if (!isServed(type, originals)) {
        natives.add(type);
      }
    }
    buildPresets(presets, natives, originals);
    if (!natives.isEmpty()) {
      String owner = "execution " + execution.getExecutionId();
      BuiltBinding binding = build(owner, namesOf(natives), List.of(this));
      unpack(owner, binding);
      copyLibraries(binding);
    }
  }

  /** A pom that skips {@code parse} builds the classes that JavaCPP once generated. */
  private boolean hasJavacppsClasses(Preset preset, Set<String> names, NamedClasses named) {
    return !built().containsKey(preset.name())
        && names.contains(preset.global())
        && names.stream().noneMatch(name -> name.endsWith(BuiltBinding.ANCHOR.replace('/', '.')))
        && named.natives().stream().anyMatch(preset::isHomeOf);
  }

  private boolean isServed(Native type, Path originals) throws IOException {
    for (BuiltBinding binding : built().values()) {
      if (binding.hasServed(type.name(), originals)) {
        return true;
      }
    }
    return false;
  }

  /** Takes from {@code natives} those that belong to a preset, and builds them with it. */
  private void buildPresets(List<Preset> presets, List<Native> natives, Path originals)
      throws IOException, InterruptedException, MojoExecutionException, MojoFailureException {
    boolean hasChanged = false;
    for (int i = 0; i < presets.size(); i++) {
      Preset preset = presets.get(i);
      List<Preset> later = presets.subList(i + 1, presets.size());
      List<Native> own =
          natives.stream()
              .filter(preset::isHomeOf)
              .filter(type -> later.stream().noneMatch(other -> other.isHomeOf(type)))
              .toList();
      natives.removeAll(own);
      BuiltBinding binding = built().get(preset.name());
      boolean isFirst = binding == null;
      hasChanged |= isFirst || !own.isEmpty() || binding.isOutdatedBy(originals);
      if (hasChanged) {
        List<String> together = new ArrayList<>(List.of(preset.name()));
        together.addAll(namesOf(own));
        binding = build(preset.name(), together, goalsFor(preset));
      }
      unpack(preset.name(), binding);
      if (!buildsNativeMethods() || (isFirst && standsForParse(preset))) {
        writeSources(binding);
      } else {
        copyLibraries(binding);
      }
    }
  }

  /** JavaCPP's {@code build} parses a preset whose global class is not among those compiled. */
  private boolean standsForParse(Preset preset) {
    return String.valueOf(execution.getLifecyclePhase()).endsWith("sources")
        || names().stream().noneMatch(pattern -> NamedClasses.matches(pattern, preset.global()));
  }

  /** Returns the goals whose settings a preset is built with. */
  private List<JavacppParameters> goalsFor(Preset preset) throws MojoExecutionException {
    List<JavacppParameters> goals = new ArrayList<>(List.of(this));
    Executions executions = new Executions(lifecycle, plugins, realms);
    for (JavacppParameters goal : executions.ofBuildGoal(session, plugin)) {
      if (!goal.runsCommand() && goal.names().stream().anyMatch(preset::isCoveredBy)) {
        goals.add(goal);
      }
    }
    return goals;
  }

  private static List<String> namesOf(List<Native> natives) {
    return natives.stream().map(Native::name).toList();
  }

  private BuiltBinding build(String owner, List<String> names, List<JavacppParameters> goals)
      throws IOException, InterruptedException, MojoFailureException {
    BuiltBinding binding = new BuiltBinding(ownFolder(owner));
    classes.copyOriginalsTo(binding.input());
    List<Path> path = new ArrayList<>(classPath(binding.input()));
    for (BuiltBinding earlier : built().values()) {
      path.add(earlier.jar());
    }
    // A helper uses generated classes, so it cannot have been compiled yet.
    project.getCompileSourceRoots().stream().map(Path::of).filter(Files::exists).forEach(path::add);

    JavacppSettings settings = new JavacppSettings(goals);
    List<String> arguments = new ArrayList<>(settings.arguments(targets));
    names.forEach(name -> arguments.addAll(List.of("--javacpp", name)));
    arguments.add("--class-path");
    arguments.add(
        path.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
    sunda().build(arguments, settings.compilerEnvironment(), binding.output());
    return binding;
  }

  private void unpack(String owner, BuiltBinding binding) throws IOException, MojoFailureException {
    classes.unpack(binding.jar(), owner, binding.input(), built().keySet());
    built().put(owner, binding);
  }

  private void writeSources(BuiltBinding binding) throws IOException, MojoFailureException {
    if (outputDirectory == null) {
      return;
    }
    boolean writes = GeneratedSources.compileIn(project);
    GeneratedSources.replace(binding, outputDirectory.toPath(), writes);
    if (!writes) {
      getLog()
          .warn(
              ("outputDirectory gets no Java, which needs maven.compiler.release ")
                  + (GeneratedSources.RELEASE + ". Its classes are in " + folder + "."));
    }
  }

  /** A pom may make a jar of that folder. */
  private void copyLibraries(BuiltBinding binding) throws IOException {
    if (outputDirectory != null && !outputDirectory.toPath().startsWith(folder)) {
      binding.copyLibrariesTo(outputDirectory.toPath());
      getLog().warn("outputDirectory gets only a copy. The library is loaded from " + folder + ".");
    }
  }

  /** Returns what this run of Maven has built for the project, by preset or execution. */
  @SuppressWarnings("unchecked")
  private Map<String, BuiltBinding> built() {
    Map<String, Map<String, BuiltBinding>> context = getPluginContext();
    return context.computeIfAbsent("built", unused -> new LinkedHashMap<>());
  }

  /** Returns the first folder with a class that is named, or else the project's. */
  private Path classFolder() throws IOException {
    for (String entry : all(classPaths, classPath)) {
      Path path = resolve(entry);
      if (Files.isDirectory(path) && !NamedClasses.namesIn(path, names()).isEmpty()) {
        return path;
      }
    }
    return Path.of(project.getBuild().getOutputDirectory());
  }

  private Set<String> namesOn(List<Path> entries) throws IOException {
    Set<String> names = new LinkedHashSet<>();
    Set<Path> dependencies = dependencies();
    for (Path entry : entries) {
      // A package stands for a dependency's classes only if the project has none in it.
      if (names.isEmpty() || !dependencies.contains(entry)) {
        names.addAll(NamedClasses.namesIn(entry, names()));
      }
    }
    return names;
  }

  /** Returns the class path, with {@code originals} in place of the folder of classes. */
  private List<Path> classPath(Path originals) {
    List<Path> entries = new ArrayList<>(List.of(originals));
    givenClassPath().stream().filter(entry -> !entry.equals(folder)).forEach(entries::add);
    return entries;
  }

  private List<Path> givenClassPath() {
    Set<Path> entries = new LinkedHashSet<>();
    all(classPaths, classPath).stream().map(this::resolve).forEach(entries::add);
    entries.addAll(dependencies());
    return entries.stream().filter(Files::exists).toList();
  }

  /** JavaCPP's poms give the presets that they inherit as dependencies of the plugin. */
  private Set<Path> dependencies() {
    List<Artifact> artifacts = new ArrayList<>(project.getArtifacts());
    artifacts.addAll(plugin.getArtifacts());
    Set<String> left = Set.of(Sunda.RUNTIME, plugin.getPluginLookupKey(), "org.bytedeco:javacpp");
    return artifacts.stream()
        .filter(each -> each.getFile() != null && !each.getType().equals("pom"))
        .filter(each -> !left.contains(each.getGroupId() + ":" + each.getArtifactId()))
        .map(each -> each.getFile().toPath())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private Path resolve(String path) {
    return project.getBasedir().toPath().resolve(path).normalize();
  }

  private Path ownFolder(String name) {
    return workFolder(execution.getGoal() + "-" + execution.getExecutionId())
        .resolve(name.replaceAll("[^\\w.-]", "-"));
  }

  private Path workFolder(String name) {
    return Path.of(project.getBuild().getDirectory(), "sunda-javacpp", name.replace('/', '-'));
  }

  private Sunda sunda() {
    return new Sunda(executable, project, getLog());
  }
}
