package org.sunda.tool;

import java.lang.classfile.AnnotationValue;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassModel;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.tools.BuildEnabled;
import org.bytedeco.javacpp.tools.Info;
import org.bytedeco.javacpp.tools.InfoMap;
import org.bytedeco.javacpp.tools.InfoMapper;
import org.bytedeco.javacpp.tools.Logger;

/** Finds preset classes, and runs them. */
final class Presets {
  static final String RUNTIME_PACKAGE = "org.bytedeco.javacpp.";

  private static final String PROPERTIES = "Lorg/bytedeco/javacpp/annotation/Properties;";

  private Presets() {}

  /**
   * Returns the classes whose {@code @Properties} say where generated classes go. As in JavaCPP,
   * one whose global class is among them has been generated from already, and is left out.
   */
  static List<Class<?>> named(
      Collection<String> classes, ClassPath classPath, Properties platform) {
    return classes.stream()
        .filter(name -> !targetsOf(classPath.modelOf(name)).isEmpty())
        .<Class<?>>map(ClassPath::load)
        .filter(type -> !classes.contains(Settings.globalOf(type, platform)))
        .toList();
  }

  /** Returns what the presets on the class path have as `target` and `global`. */
  static Set<String> globalsOf(ClassPath classPath) {
    return classPath.names().stream()
        .flatMap(name -> targetsOf(classPath.modelOf(name)).stream())
        .collect(Collectors.toSet());
  }

  private static List<String> targetsOf(ClassModel model) {
    return model.findAttribute(Attributes.runtimeVisibleAnnotations()).stream()
        .flatMap(attribute -> attribute.annotations().stream())
        .filter(annotation -> annotation.className().equalsString(PROPERTIES))
        .flatMap(annotation -> annotation.elements().stream())
        .filter(each -> each.name().equalsString("target") || each.name().equalsString("global"))
        .map(each -> ((AnnotationValue.OfString) each.value()).stringValue())
        .toList();
  }

  /** Runs the one of these that inherits all the others, after every preset that it inherits. */
  static List<Preset> run(List<Class<?>> named, Properties platform, Map<String, String> bindings) {
    for (Class<?> candidate : named) {
      List<Class<?>> lineage = lineageOf(candidate, platform);
      if (lineage.containsAll(named)) {
        return lineage.stream()
            .map(type -> run(type, platform, type == candidate ? Map.of() : bindings))
            .toList();
      }
    }
    throw new BadInput(
        ("--javacpp names several presets: " + named.stream().map(Class::getName).toList())
            + ". Build one at a time, each after those that it inherits.");
  }

  private static List<Class<?>> lineageOf(Class<?> preset, Properties platform) {
    List<Class<?>> lineage = new ArrayList<>();
    for (Class<?> inherited :
        BadInput.guard(preset.getName(), () -> Loader.loadProperties(preset, platform, true))
            .getInheritedClasses()) {
      if (!inherited.getName().startsWith(RUNTIME_PACKAGE)) {
        lineage.add(inherited);
      }
    }
    lineage.add(preset);
    return lineage;
  }

  /** A binding has its preset's rules, so that one need not run. */
  private static Preset run(Class<?> type, Properties platform, Map<String, String> bindings) {
    var settings = Settings.of(List.of(type), platform, /* withInherited= */ false);
    String binding = bindings.getOrDefault(Settings.lastOf(settings, "global"), "");
    List<Preset.Entry> infos =
        binding.isEmpty()
            ? BadInput.guard(type.getName(), () -> infosOf(type, platform))
            : List.of();
    return new Preset(type.getName(), binding, settings, infos);
  }

  private static List<Preset.Entry> infosOf(Class<?> type, Properties platform)
      throws ReflectiveOperationException {
    if (!InfoMapper.class.isAssignableFrom(type)) {
      return List.of();
    }
    Object preset = type.getConstructor().newInstance();
    if (preset instanceof BuildEnabled enabled) {
      enabled.init(Logger.create(type), platform, "UTF-8");
    }
    Set<Info> order = new LinkedHashSet<>();
    InfoMap map =
        new InfoMap() {
          @Override
          public InfoMap put(int index, Info info) {
            order.add(info);
            return super.put(index, info);
          }
        };
    ((InfoMapper) preset).map(map);
    return order.stream()
        .map(info -> new Preset.Entry(namesFor(info, map), info.settings()))
        .filter(entry -> !entry.names().isEmpty())
        .toList();
  }

  /** The first Info for a name counts, but a macro has an overload for each. */
  private static List<String> namesFor(Info info, InfoMap map) {
    if (info.names().isEmpty()) {
      return List.of("");
    }
    boolean isOverload = info.settings().containsKey("cppTypes");
    return info.names().stream()
        .filter(name -> isOverload ? map.get(name).contains(info) : map.getFirst(name) == info)
        .map(name -> name == null ? "" : name)
        .distinct()
        .toList();
  }
}
