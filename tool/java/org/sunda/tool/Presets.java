package org.sunda.tool;

import java.lang.classfile.Annotation;
import java.lang.classfile.AnnotationElement;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassModel;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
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
        .filter(name -> hasTarget(classPath.modelOf(name)))
        .<Class<?>>map(ClassPath::load)
        .filter(type -> !classes.contains(Settings.globalOf(type, platform)))
        .toList();
  }

  private static boolean hasTarget(ClassModel model) {
    return model.findAttribute(Attributes.runtimeVisibleAnnotations()).stream()
        .flatMap(attribute -> attribute.annotations().stream())
        .filter(annotation -> annotation.className().equalsString(PROPERTIES))
        .map(Annotation::elements)
        .flatMap(List::stream)
        .map(AnnotationElement::name)
        .anyMatch(name -> name.equalsString("target") || name.equalsString("global"));
  }

  /** Runs the one of these that inherits all the others, after every preset that it inherits. */
  static List<Preset> run(List<Class<?>> named, Properties platform) {
    for (Class<?> candidate : named) {
      List<Class<?>> lineage = lineageOf(candidate, platform);
      if (lineage.containsAll(named)) {
        return lineage.stream().map(type -> run(type, platform)).toList();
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

  private static Preset run(Class<?> type, Properties platform) {
    return new Preset(
        type.getName(),
        Settings.of(List.of(type), platform, /* withInherited= */ false),
        BadInput.guard(type.getName(), () -> infosOf(type, platform)));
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

    Map<Info, List<String>> names = new LinkedHashMap<>();
    order.forEach(info -> names.put(info, new ArrayList<>()));
    map.forEach(
        (name, infos) -> {
          for (Info info : infos) {
            // The first Info for a name counts, but a macro has an overload for each.
            if (info == infos.getFirst() || info.settings().containsKey("cppTypes")) {
              names.computeIfAbsent(info, _ -> new ArrayList<>()).add(name == null ? "" : name);
            }
          }
        });
    names.values().removeIf(List::isEmpty);
    return names.entrySet().stream()
        .map(e -> new Preset.Entry(e.getValue().stream().sorted().toList(), e.getKey().settings()))
        .toList();
  }
}
