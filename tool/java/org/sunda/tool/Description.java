package org.sunda.tool;

import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import org.bytedeco.javacpp.Loader;

/**
 * What {@code --javacpp} names, on one platform.
 *
 * @param classes all that the names stand for
 * @param nativeClasses those with {@code native} methods
 * @param carriedClasses the named ones, and the hand-written ones that a preset needs
 * @param sources the files of those that are not compiled yet, by their classes
 * @param compiledTypes the full name of each compiled class that an Info names, by how it does
 * @param hasHandWrittenCode whether programs can use any of those but for a preset's rules
 * @param settings of their annotations, and of the presets that they inherit
 * @param presets the one to build, after those that it inherits; empty if none is named
 */
record Description(
    List<String> classes,
    List<String> nativeClasses,
    List<String> carriedClasses,
    Map<String, String> sources,
    Map<String, String> compiledTypes,
    boolean hasHandWrittenCode,
    Map<String, List<String>> settings,
    List<Preset> presets) {

  /** Each property is {@code KEY=VALUE}. The bindings' jars are by their global classes. */
  record Request(
      List<String> names,
      List<String> classPath,
      String platform,
      List<String> properties,
      Map<String, String> bindings) {}

  static Description of(Request request) {
    ClassPath classPath = new ClassPath(request.classPath());
    Set<String> classes = new TreeSet<>();
    for (String name : request.names()) {
      List<String> found = classPath.matching(name);
      if (found.isEmpty()) {
        throw new BadInput(
            ("--javacpp " + name + " names no class on the class path. Give a class with its")
                + " package, and its folder or jar with --class-path.");
      }
      classes.addAll(found);
    }
    List<String> natives = classes.stream().filter(classPath::hasNativeMethods).toList();
    Properties platform = propertiesOf(request.platform(), request.properties());
    List<Class<?>> named = Presets.named(classes, classPath, platform);
    List<String> all = List.copyOf(classes);
    if (named.isEmpty()) {
      List<Class<?>> annotated = natives.stream().<Class<?>>map(ClassPath::load).toList();
      var settings = Settings.of(annotated, platform, /* withInherited= */ true);
      return new Description(all, natives, all, Map.of(), Map.of(), true, settings, List.of());
    }
    var settings = Settings.of(named, platform, /* withInherited= */ true);
    List<Preset> presets = Presets.run(named, platform, request.bindings());
    List<String> inherited =
        presets.stream().map(Preset::binding).filter(jar -> !jar.isEmpty()).toList();
    HandWritten handWritten = new HandWritten(classPath, new ClassPath(inherited), presets);
    List<String> carried = handWritten.with(all);
    Map<String, String> sources = handWritten.sources();
    boolean hasCode = !sources.isEmpty() || carried.stream().anyMatch(handWritten::isForPrograms);
    natives = carried.stream().filter(classPath::hasNativeMethods).toList();
    return new Description(
        all, natives, carried, sources, handWritten.types(), hasCode, settings, presets);
  }

  static Properties propertiesOf(String platform, List<String> given) {
    Properties properties = Loader.loadProperties();
    properties.setProperty("platform", platform);
    // The settings of an extension, such as `-gpu`, apply only if it is asked for.
    properties.setProperty("platform.extension", "");
    for (String property : given) {
      String[] parts = property.split("=", 2);
      properties.setProperty(parts[0], parts[1]);
    }
    return properties;
  }
}
