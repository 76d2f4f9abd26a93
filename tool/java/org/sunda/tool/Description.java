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
 * @param settings of their annotations, and of the presets that they inherit
 * @param presets the one to build, after those that it inherits; empty if none is named
 */
record Description(
    List<String> classes,
    List<String> nativeClasses,
    Map<String, List<String>> settings,
    List<Preset> presets) {

  /** Each property is {@code KEY=VALUE}. */
  record Request(
      List<String> names, List<String> classPath, String platform, List<String> properties) {}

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
    Properties platform = propertiesOf(request);
    List<Class<?>> named = Presets.named(classes, classPath, platform);
    List<Class<?>> annotated =
        named.isEmpty() ? natives.stream().<Class<?>>map(ClassPath::load).toList() : named;
    return new Description(
        List.copyOf(classes),
        natives,
        Settings.of(annotated, platform, /* withInherited= */ true),
        named.isEmpty() ? List.of() : Presets.run(named, platform));
  }

  private static Properties propertiesOf(Request request) {
    Properties properties = Loader.loadProperties();
    properties.setProperty("platform", request.platform());
    // The settings of an extension, such as `-gpu`, apply only if it is asked for.
    properties.setProperty("platform.extension", "");
    for (String property : request.properties()) {
      String[] parts = property.split("=", 2);
      properties.setProperty(parts[0], parts[1]);
    }
    return properties;
  }
}
