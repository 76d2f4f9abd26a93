package org.sunda.maven;

import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What one or more of JavaCPP's goals say, as its properties and as Sunda's flags. */
final class JavacppSettings {
  private static final String PLATFORM = "platform";
  // These choose one of JavaCPP's compilers, and are no part of the platform's name.
  private static final String TOOLCHAIN = "-(cuda|mingw|gcc|clang)$";
  private static final String OF_COMPILER = "platform\\.(sysroot|compiler(\\.(default|output))?)";

  private final Map<String, String> properties = new TreeMap<>();
  private final Map<String, String> environment = new TreeMap<>();
  private final Set<List<String>> options = new LinkedHashSet<>();
  private boolean bundles;

  /** Paths and options add up. Of other settings, the last goal's count. */
  JavacppSettings(List<JavacppParameters> goals) throws IOException {
    properties.put(PLATFORM, host());
    properties.put("platform.host", host());
    Map<String, Set<String>> paths = new TreeMap<>();
    for (JavacppParameters goal : goals) {
      addProperties(goal);
      goal.paths().forEach((key, more) -> listIn(paths, key).addAll(more));
      options.add(JavacppParameters.all(goal.compilerOptions, null));
      if (goal.environmentVariables != null) {
        goal.environmentVariables.forEach(
            (name, value) -> environment.put(name, value == null ? "" : value));
      }
      bundles |= goal.copyLibs;
    }
    listIn(paths, "platform.linkresource").addAll(listIn(paths, "platform.preloadresource"));
    paths.forEach(this::append);
    // The paths are this machine's, whatever the target.
    properties.put("platform.path.separator", File.pathSeparator);
    properties.put("platform.module", platformFolder().replace('-', '.'));
  }

  private static Set<String> listIn(Map<String, Set<String>> lists, String key) {
    return lists.computeIfAbsent(key, unused -> new LinkedHashSet<>());
  }

  private static String host() {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT).split(" ")[0];
    String processor = System.getProperty("os.arch");
    return system + "-" + processor.replace("amd64", "x86_64").replace("aarch64", "arm64");
  }

  private void addProperties(JavacppParameters goal) throws IOException {
    if (JavacppParameters.isGiven(goal.properties)) {
      properties.put(PLATFORM, goal.properties.strip().replaceFirst(TOOLCHAIN, ""));
    }
    Properties given = new Properties();
    if (goal.propertyFile != null) {
      try (Reader reader = Files.newBufferedReader(goal.propertyFile.toPath())) {
        given.load(reader);
      }
    }
    if (goal.propertyKeysAndValues != null) {
      given.putAll(goal.propertyKeysAndValues);
    }
    for (String key : given.stringPropertyNames()) {
      if (JavacppParameters.isGiven(given.getProperty(key))) {
        properties.put(key, given.getProperty(key));
      }
    }
  }

  private void append(String key, Set<String> paths) {
    if (!paths.isEmpty()) {
      properties.merge(
          key, String.join(File.pathSeparator, paths), (a, b) -> a + File.pathSeparator + b);
    }
  }

  Map<String, String> properties() {
    return properties;
  }

  List<String> list(String key) {
    String value = properties.get(key);
    return value == null ? List.of() : List.of(value.split(File.pathSeparator));
  }

  /** Returns the variables that the pom sets. */
  Map<String, String> environment() {
    return environment;
  }

  private String platformFolder() {
    return properties.get(PLATFORM) + properties.getOrDefault("platform.extension", "");
  }

  /** Returns the keys that describe JavaCPP's compiler. */
  Set<String> unhonoured() {
    Set<String> keys = new TreeSet<>(properties.keySet());
    keys.removeIf(key -> !key.matches(OF_COMPILER));
    return keys;
  }

  /** With no {@code targets}, it builds for the platform that the properties name. */
  List<String> arguments(List<String> targets) {
    List<String> arguments = new ArrayList<>(compilerOptions().arguments());
    for (String target : targets.isEmpty() ? List.of(properties.get(PLATFORM)) : targets) {
      arguments.addAll(List.of("--target", target.strip()));
    }
    properties.forEach(
        (key, value) -> {
          if (!key.equals(PLATFORM)) {
            arguments.addAll(List.of("--javacpp-property", key + "=" + value));
          }
        });
    if (bundles) {
      arguments.add("--bundle");
    }
    return arguments;
  }

  /** Returns those variables, and the ones that carry the options which have no flag. */
  Map<String, String> compilerEnvironment() {
    Map<String, String> all = new TreeMap<>(environment);
    compilerOptions()
        .variables()
        .forEach(
            (name, flags) -> {
              String earlier = all.getOrDefault(name, System.getenv().getOrDefault(name, ""));
              all.put(name, (earlier + " " + flags).strip());
            });
    return all;
  }

  private CompilerOptions compilerOptions() {
    return CompilerOptions.of(options.stream().flatMap(List::stream).toList());
  }
}
