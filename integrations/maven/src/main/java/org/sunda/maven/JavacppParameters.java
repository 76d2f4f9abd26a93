package org.sunda.maven;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugins.annotations.Parameter;

/** The parameters of JavaCPP's goals {@code parse} and {@code build}. */
abstract class JavacppParameters extends AbstractMojo {
  /** A folder or jar with the classes, besides the dependencies. */
  @Parameter(property = "javacpp.classPath", defaultValue = "${project.build.outputDirectory}")
  String classPath;

  /** Several of those. */
  @Parameter(property = "javacpp.classPaths")
  String[] classPaths;

  /** A class to build, or a package that ends in {@code .*} or {@code .**}. */
  @Parameter(property = "javacpp.classOrPackageName")
  String classOrPackageName;

  /** Several of those. */
  @Parameter(property = "javacpp.classOrPackageNames")
  String[] classOrPackageNames;

  /** A folder of headers. */
  @Parameter(property = "javacpp.includePath")
  String includePath;

  /** Several of those. */
  @Parameter(property = "javacpp.includePaths")
  String[] includePaths;

  /** A folder of headers on the class path. */
  @Parameter(property = "javacpp.includeResource")
  String includeResource;

  /** Several of those. */
  @Parameter(property = "javacpp.includeResources")
  String[] includeResources;

  /** A folder of libraries. */
  @Parameter(property = "javacpp.linkPath")
  String linkPath;

  /** Several of those. */
  @Parameter(property = "javacpp.linkPaths")
  String[] linkPaths;

  /** A folder of libraries on the class path. */
  @Parameter(property = "javacpp.linkResource")
  String linkResource;

  /** Several of those. */
  @Parameter(property = "javacpp.linkResources")
  String[] linkResources;

  /** A folder of libraries too. */
  @Parameter(property = "javacpp.preloadPath")
  String preloadPath;

  /** Several of those. */
  @Parameter(property = "javacpp.preloadPaths")
  String[] preloadPaths;

  /** A folder of libraries on the class path too. */
  @Parameter(property = "javacpp.preloadResource")
  String preloadResource;

  /** Several of those. */
  @Parameter(property = "javacpp.preloadResources")
  String[] preloadResources;

  /** Flags for the compiler and the linker, and C++ files to compile. */
  @Parameter(property = "javacpp.compilerOptions")
  String[] compilerOptions;

  /** The platform to build for. */
  @Parameter(property = "javacpp.properties")
  String properties;

  /** A file of JavaCPP's properties. */
  @Parameter(property = "javacpp.propertyFile")
  File propertyFile;

  /** More such properties. */
  @Parameter(property = "javacpp.propertyKeysAndValues")
  Properties propertyKeysAndValues;

  /** For the compiler, or for {@code buildCommand}. */
  @Parameter(property = "javacpp.environmentVariables")
  Map<String, String> environmentVariables;

  /** Whether to bundle the libraries that are linked. */
  @Parameter(property = "javacpp.copyLibs", defaultValue = "false")
  boolean copyLibs;

  /** Gets a preset's generated Java, or else a copy of the native library. */
  @Parameter(property = "javacpp.outputDirectory")
  File outputDirectory;

  /** Whether to empty {@code outputDirectory} first. */
  @Parameter(property = "javacpp.clean", defaultValue = "false")
  boolean clean;

  /** A folder of Java sources to add to the project. */
  @Parameter(property = "javacpp.targetDirectory")
  String targetDirectory;

  /** Several of those. */
  @Parameter(property = "javacpp.targetDirectories")
  String[] targetDirectories;

  /** A command to run in place of a build. */
  @Parameter(property = "javacpp.buildCommand")
  String[] buildCommand;

  /** Where that runs. */
  @Parameter(property = "javacpp.workingDirectory")
  File workingDirectory;

  /** A folder for its variable {@code BUILD_PATH}. */
  @Parameter(property = "javacpp.buildPath")
  String buildPath;

  /** Several of those. */
  @Parameter(property = "javacpp.buildPaths")
  String[] buildPaths;

  /** A folder of the class path, which is unpacked for that variable. */
  @Parameter(property = "javacpp.buildResource")
  String buildResource;

  /** Several of those. */
  @Parameter(property = "javacpp.buildResources")
  String[] buildResources;

  /** Whether to do no more than add {@code targetDirectory}. */
  @Parameter(property = "javacpp.skip", defaultValue = "false")
  boolean skip;

  /** False has no effect, which is reported. */
  @Parameter(property = "javacpp.compile", defaultValue = "true")
  boolean compile;

  /** False has no effect, which is reported. */
  @Parameter(property = "javacpp.deleteJniFiles", defaultValue = "true")
  boolean deleteJniFiles;

  /** Has no effect, which is reported. */
  @Parameter(property = "javacpp.header", defaultValue = "false")
  boolean header;

  /** Has no effect, which is reported. */
  @Parameter(property = "javacpp.copyResources", defaultValue = "false")
  boolean copyResources;

  /** Has no effect, which is reported. */
  @Parameter(property = "javacpp.outputName")
  String outputName;

  /** Has no effect, which is reported. */
  @Parameter(property = "javacpp.jarPrefix")
  String jarPrefix;

  /** Has no effect, which is reported. */
  @Parameter(property = "javacpp.configDirectory")
  String configDirectory;

  /** Any but UTF-8 has no effect, which is reported. */
  @Parameter(property = "javacpp.encoding")
  String encoding;

  /** Has no effect, which is reported. */
  @Parameter(property = "javacpp.resourcePath")
  String resourcePath;

  /** Several of those. */
  @Parameter(property = "javacpp.resourcePaths")
  String[] resourcePaths;

  /** Has no effect, which is reported. */
  @Parameter(property = "javacpp.executablePath")
  String executablePath;

  /** Several of those. */
  @Parameter(property = "javacpp.executablePaths")
  String[] executablePaths;

  /** Joins the two forms of a parameter. Maven gives null for an empty element. */
  static List<String> all(String[] several, String one) {
    List<String> values = new ArrayList<>();
    if (several != null) {
      values.addAll(Arrays.asList(several));
    }
    values.add(one);
    return values.stream().filter(JavacppParameters::isGiven).map(String::strip).toList();
  }

  static boolean isGiven(String value) {
    return value != null && !value.isBlank();
  }

  List<String> names() {
    return all(classOrPackageNames, classOrPackageName);
  }

  boolean runsCommand() {
    return !all(buildCommand, null).isEmpty();
  }

  /** Returns the search paths, by the keys of JavaCPP's properties. */
  Map<String, List<String>> paths() {
    return Map.of(
        "platform.includepath", all(includePaths, includePath),
        "platform.includeresource", all(includeResources, includeResource),
        "platform.linkpath", all(linkPaths, linkPath),
        "platform.linkresource", all(linkResources, linkResource),
        "platform.preloadpath", all(preloadPaths, preloadPath),
        "platform.preloadresource", all(preloadResources, preloadResource),
        "platform.buildpath", all(buildPaths, buildPath),
        "platform.buildresource", all(buildResources, buildResource));
  }

  /** Returns why each parameter that is set cannot be honoured, by its name. */
  Map<String, String> unhonoured() {
    Map<String, String> reasons = new TreeMap<>();
    if (!compile) {
      reasons.put("compile", "The Java depends on what compiles, so the library is always built.");
    }
    if (!deleteJniFiles) {
      reasons.put("deleteJniFiles", "There is no JNI code.");
    }
    if (header) {
      reasons.put("header", "No callback is exported by name. Pass it to C++ as an argument.");
    }
    if (copyResources) {
      reasons.put("copyResources", "Add such files to the project's resources.");
    }
    if (!all(resourcePaths, resourcePath).isEmpty()) {
      reasons.put("resourcePath", "Add such files to the project's resources.");
    }
    if (!all(executablePaths, executablePath).isEmpty()) {
      reasons.put("executablePath", "Add such programs to the project's resources.");
    }
    if (isGiven(outputName)) {
      reasons.put("outputName", "The classes of one execution always share one library.");
    }
    if (isGiven(jarPrefix)) {
      reasons.put("jarPrefix", "The native library is in the project's own jar.");
    }
    if (isGiven(configDirectory)) {
      reasons.put("configDirectory", "No settings for GraalVM are written.");
    }
    if (isGiven(encoding) && !encoding.matches("(?i)UTF-?8")) {
      reasons.put("encoding", "Headers are read as UTF-8, and Java is written in it.");
    }
    return reasons;
  }
}
