package org.bytedeco.javacpp;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bytedeco.javacpp.annotation.Platform;
import org.bytedeco.javacpp.annotation.Properties;

/** Fills a {@link ClassProperties} from {@code @Properties} and {@code @Platform}. */
@SuppressWarnings("rawtypes")
final class PresetReader {
  private final ClassProperties settings;
  private final Platforms chosen;
  private final List<Class> inherited = new ArrayList<>();
  private final List<Class> effective = new ArrayList<>();
  // The platforms that a @Platform is for if it names none.
  private String[] defaultNames = {};
  private boolean hasSeenPlatform;

  PresetReader(ClassProperties settings, Platforms chosen) {
    this.settings = settings;
    this.chosen = chosen;
  }

  /** Whether a key's values are written as a search path. Those of C++ may have its separator. */
  static boolean isList(String key) {
    return Platforms.LISTS.containsKey(key) && !key.matches("platform\\.(define|pragma)");
  }

  /** Returns the nearest of a class and its superclasses that is annotated, or null. */
  static Class<?> nearestAnnotated(Class<?> type) {
    Class<?> each = type;
    while (each != null
        && !each.isAnnotationPresent(Properties.class)
        && !each.isAnnotationPresent(Platform.class)) {
      each = each.getSuperclass();
    }
    return each;
  }

  /** Returns the nearest class around {@code type} that has settings, or else the outermost. */
  static Class<?> enclosing(Class<?> type) {
    Class<?> each = type;
    while (each.getEnclosingClass() != null && !hasSettings(each)) {
      each = each.getEnclosingClass();
    }
    return each;
  }

  private static boolean hasSettings(Class<?> type) {
    Platform platform = type.getAnnotation(Platform.class);
    return type.isAnnotationPresent(Properties.class)
        || (platform != null && Platforms.setsAnything(platform));
  }

  public List<Class> inherited() {
    return inherited;
  }

  public List<Class> effective() {
    return effective;
  }

  public boolean hasSeenPlatform() {
    return hasSeenPlatform;
  }

  public void read(Class<?> type, boolean withInherited) {
    List<Class<?>> lineage = lineage(enclosing(type));
    if (effective.isEmpty()) {
      effective.addAll(lineage);
    }
    Class<?> preset = lineage.get(0);
    Properties properties = preset.getAnnotation(Properties.class);
    List<Platform> platforms = new ArrayList<>();
    if (properties != null) {
      if (withInherited) {
        inherit(properties.inherit());
      }
      addNames(properties);
      platforms.addAll(Arrays.asList(properties.value()));
    }
    if (preset.isAnnotationPresent(Platform.class)) {
      platforms.add(preset.getAnnotation(Platform.class));
    }
    hasSeenPlatform |= !platforms.isEmpty();
    platforms.removeIf(each -> !chosen.matches(each, defaultNames));
    addLists(preset, platforms);
    nameLibrary(preset, properties, platforms);
    letAdjust(preset);
  }

  /** Returns the nearest annotated superclass and those below it, or else only {@code type}. */
  private static List<Class<?>> lineage(Class<?> type) {
    Class<?> annotated = nearestAnnotated(type);
    List<Class<?>> lineage = new ArrayList<>(List.of(type));
    while (annotated != null && lineage.get(0) != annotated) {
      lineage.add(0, lineage.get(0).getSuperclass());
    }
    return lineage;
  }

  private void inherit(Class[] presets) {
    for (Class<?> preset : presets) {
      read(preset, true);
      if (!inherited.contains(preset)) {
        inherited.add(preset);
      }
    }
  }

  private void addNames(Properties properties) {
    if (properties.names().length > 0) {
      defaultNames = properties.names();
    }
    String global = globalOf(properties);
    if (!global.isEmpty()) {
      settings.addAll("global", global);
      settings.addAll("target", properties.target().isEmpty() ? global : properties.target());
    }
    if (!properties.helper().isEmpty()) {
      settings.addAll("helper", qualified(properties.helper(), properties.target()));
    }
  }

  private static String globalOf(Properties properties) {
    return properties.global().isEmpty()
        ? properties.target()
        : qualified(properties.global(), properties.target());
  }

  private static String qualified(String name, String target) {
    return name.contains(".") || target.isEmpty() ? name : target + "." + name;
  }

  /** Within a class, the last platform to give a list wins. It then extends what was inherited. */
  private void addLists(Class<?> preset, List<Platform> platforms) {
    Map<String, String[]> lists = new LinkedHashMap<>();
    for (Platform platform : platforms) {
      Platforms.LISTS.forEach(
          (key, member) -> {
            String[] values = member.apply(platform);
            if (values.length > 0) {
              lists.put(key, values);
            }
          });
    }
    if (chosen.extension() != null) {
      lists.remove("platform.extension");
    }
    String folder = "/" + Resources.folderOf(preset);
    lists.forEach(
        (key, values) -> {
          boolean isResourceFolder = key.endsWith("resource") && !key.equals("platform.resource");
          for (String value : values) {
            settings.addAll(
                key, isResourceFolder && !value.startsWith("/") ? folder + value : value);
          }
        });
  }

  /** A class that only inherits belongs to its preset's library. Any other has one of its own. */
  private void nameLibrary(Class<?> preset, Properties properties, List<Platform> platforms) {
    String global = properties == null ? "" : globalOf(properties);
    String name = global.isEmpty() ? preset.getSimpleName() : global;
    String library = "jni" + name.substring(name.lastIndexOf('.') + 1);
    if (properties != null && properties.value().length == 0) {
      library = settings.getProperty("platform.library", library);
    }
    for (Platform platform : platforms) {
      library = platform.library().isEmpty() ? library : platform.library();
    }
    settings.setProperty("platform.library", library);
  }

  private void letAdjust(Class<?> preset) {
    if (!LoadEnabled.class.isAssignableFrom(preset) || Modifier.isAbstract(preset.getModifiers())) {
      return;
    }
    try {
      ((LoadEnabled) preset.getConstructor().newInstance()).init(settings);
    } catch (InvocationTargetException e) {
      throw new IllegalStateException(
          "The constructor of " + preset.getName() + " failed", e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(
          preset.getName() + " is LoadEnabled, so it needs a public constructor with no parameters",
          e);
    }
  }
}
