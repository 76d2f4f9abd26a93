package org.sunda.maven;

import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.maven.plugin.MojoFailureException;

/**
 * The top-level classes that {@code classOrPackageName} stands for. None of their code is run.
 *
 * @param presets each after those that it inherits
 * @param natives those with native methods, in themselves or in a nested class
 */
record NamedClasses(List<Preset> presets, List<Native> natives) {
  private static final String PROPERTIES = "org.bytedeco.javacpp.annotation.Properties";

  /** {@code target} is a package or a class, and {@code global} a class. */
  record Preset(String name, String target, String global) {
    /** Whether a {@code classOrPackageName} is for this preset, or for what it generates. */
    boolean isCoveredBy(String pattern) {
      return matches(pattern, name) || matches(pattern, global) || matches(pattern, target + ".A");
    }

    boolean isHomeOf(Native type) {
      return type.inherited().contains(name) || matches(target + ".*", type.name());
    }
  }

  record Native(String name, List<String> inherited) {}

  static boolean matches(String pattern, String name) {
    String prefix = pattern.replaceFirst("\\*+$", "");
    if (prefix.equals(pattern)) {
      return name.equals(pattern);
    }
    return name.startsWith(prefix)
        && (pattern.endsWith("**") || name.indexOf('.', prefix.length()) < 0);
  }

  /** Returns the binary names of the classes in a folder or jar that the patterns stand for. */
  static List<String> namesIn(Path entry, List<String> patterns) throws IOException {
    return Folders.read(entry, Folders::namesUnder).stream()
        .filter(file -> file.endsWith(".class") && !file.contains("-"))
        .map(file -> file.replaceFirst("\\.class$", "").replace('/', '.'))
        .filter(name -> patterns.stream().anyMatch(pattern -> matches(pattern, name)))
        .toList();
  }

  /** With {@code onlyPresets} it reads no method, whose types may not be generated yet. */
  static NamedClasses of(Set<String> names, List<Path> classPath, boolean onlyPresets)
      throws IOException, MojoFailureException {
    List<URL> urls = new ArrayList<>();
    for (Path entry : classPath) {
      urls.add(entry.toUri().toURL());
    }
    String current = "";
    try (URLClassLoader loader =
        new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Set<Class<?>> ordered = new LinkedHashSet<>();
      List<Native> natives = new ArrayList<>();
      for (String name : new TreeSet<>(names)) {
        current = name;
        if (name.contains("$") && names.contains(name.substring(0, name.indexOf('$')))) {
          continue;
        }
        Class<?> type = Class.forName(name, false, loader);
        Set<Class<?>> lineage = lineageOf(type, new LinkedHashSet<>());
        ordered.addAll(lineage);
        if (!onlyPresets && hasNativeMethods(type)) {
          natives.add(new Native(name, lineage.stream().map(Class::getName).toList()));
        }
      }
      List<Preset> presets = new ArrayList<>();
      for (Class<?> type : ordered) {
        Preset preset = names.contains(type.getName()) ? presetOf(type) : null;
        if (preset != null) {
          presets.add(preset);
        }
      }
      return new NamedClasses(presets, natives);
    } catch (ReflectiveOperationException | LinkageError | TypeNotPresentException e) {
      throw new MojoFailureException(
          "Cannot load " + current + ": " + e + ". Add what it needs to the dependencies.", e);
    }
  }

  /** Adds what a class inherits through {@code @Properties}, and then the class. */
  private static Set<Class<?>> lineageOf(Class<?> type, Set<Class<?>> lineage)
      throws ReflectiveOperationException {
    Class<?> annotated = type;
    while (annotated != null && propertiesOf(annotated) == null) {
      annotated = annotated.getSuperclass();
    }
    if (annotated != null) {
      for (Class<?> inherited : (Class<?>[]) valueOf(propertiesOf(annotated), "inherit")) {
        lineageOf(inherited, lineage);
      }
      lineage.add(annotated);
    }
    lineage.add(type);
    return lineage;
  }

  private static Preset presetOf(Class<?> type) throws ReflectiveOperationException {
    Annotation properties = propertiesOf(type);
    String target = properties == null ? "" : (String) valueOf(properties, "target");
    String global = properties == null ? "" : (String) valueOf(properties, "global");
    if (global.isEmpty()) {
      global = target;
    } else if (!global.contains(".") && !target.isEmpty()) {
      global = target + "." + global;
    }
    return global.isEmpty() || global.equals(type.getName())
        ? null
        : new Preset(type.getName(), target.isEmpty() ? global : target, global);
  }

  /** The annotation's class is the project's, which this plugin cannot name. */
  private static Annotation propertiesOf(Class<?> type) {
    return Arrays.stream(type.getDeclaredAnnotations())
        .filter(annotation -> annotation.annotationType().getName().equals(PROPERTIES))
        .findAny()
        .orElse(null);
  }

  private static Object valueOf(Annotation annotation, String member)
      throws ReflectiveOperationException {
    return annotation.annotationType().getMethod(member).invoke(annotation);
  }

  private static boolean hasNativeMethods(Class<?> type) {
    return Arrays.stream(type.getDeclaredMethods())
            .anyMatch(method -> Modifier.isNative(method.getModifiers()))
        || Arrays.stream(type.getDeclaredClasses()).anyMatch(NamedClasses::hasNativeMethods);
  }
}
