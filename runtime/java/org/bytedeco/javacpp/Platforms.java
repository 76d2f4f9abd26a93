package org.bytedeco.javacpp;

import static java.util.Map.entry;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.bytedeco.javacpp.annotation.Platform;
import org.bytedeco.javacpp.annotation.Properties;

/**
 * Tells what a {@code @Platform} says about one platform.
 *
 * @param extension the one that was chosen, such as {@code -gpu}, or null
 * @param acceptsAnyExtension whether, if none was chosen, what is for an extension applies too
 */
record Platforms(String name, String extension, boolean acceptsAnyExtension) {
  /** The members of {@code @Platform} that are lists of settings, by their keys. */
  static final Map<String, Function<Platform, String[]>> LISTS =
      Map.ofEntries(
          entry("platform.pragma", Platform::pragma),
          entry("platform.define", Platform::define),
          entry("platform.exclude", Platform::exclude),
          entry("platform.include", Platform::include),
          entry("platform.cinclude", Platform::cinclude),
          entry("platform.includepath", Platform::includepath),
          entry("platform.includeresource", Platform::includeresource),
          entry("platform.compiler.*", Platform::compiler),
          entry("platform.linkpath", Platform::linkpath),
          entry("platform.linkresource", Platform::linkresource),
          entry("platform.link", Platform::link),
          entry("platform.frameworkpath", Platform::frameworkpath),
          entry("platform.framework", Platform::framework),
          entry("platform.preloadpath", Platform::preloadpath),
          entry("platform.preloadresource", Platform::preloadresource),
          entry("platform.preload", Platform::preload),
          entry("platform.resourcepath", Platform::resourcepath),
          entry("platform.resource", Platform::resource),
          entry("platform.extension", Platform::extension),
          entry("platform.executablepath", Platform::executablepath),
          entry("platform.executable", Platform::executable));

  static Platforms of(java.util.Properties settings, boolean acceptsAnyExtension) {
    return new Platforms(
        settings.getProperty("platform", ""),
        settings.getProperty("platform.extension"),
        acceptsAnyExtension);
  }

  /** Whether it does more than choose the platforms on which something exists. */
  static boolean setsAnything(Platform platform) {
    return !platform.library().isEmpty()
        || LISTS.entrySet().stream()
            .filter(list -> !list.getKey().equals("platform.extension"))
            .anyMatch(list -> list.getValue().apply(platform).length > 0);
  }

  /** {@code defaultNames} stand in if the annotation names no platform. */
  boolean matches(Platform platform, String... defaultNames) {
    String[] names = platform.value().length > 0 ? platform.value() : defaultNames;
    String[] patterns = platform.pattern();
    return (names == null || names.length == 0 || Arrays.stream(names).anyMatch(name::startsWith))
        && Arrays.stream(platform.not()).noneMatch(name::startsWith)
        && (patterns.length == 0 || Arrays.stream(patterns).anyMatch(name::matches))
        && matchesAny(platform.extension());
  }

  private boolean matchesAny(String[] extensions) {
    if (extensions.length == 0) {
      return true;
    }
    return extension == null
        ? acceptsAnyExtension
        : !extension.isEmpty() && Arrays.stream(extensions).anyMatch(extension::endsWith);
  }

  /** Whether a class exists on this platform. */
  boolean supports(Class<?> type) {
    Class<?> annotated = PresetReader.nearestAnnotated(type);
    if (annotated == null) {
      annotated = PresetReader.nearestAnnotated(PresetReader.enclosing(type));
    }
    if (annotated == null) {
      return true;
    }
    if (annotated.isAnnotationPresent(Platform.class)) {
      return matches(annotated.getAnnotation(Platform.class));
    }
    Properties properties = annotated.getAnnotation(Properties.class);
    String[] names = defaultNames(annotated);
    return properties.value().length > 0
        ? Arrays.stream(properties.value()).anyMatch(each -> matches(each, names))
        : Arrays.stream(properties.inherit()).anyMatch(this::supports);
  }

  /** Returns the {@code names} of a preset, or of the nearest that it inherits. */
  private static String[] defaultNames(Class<?> preset) {
    Deque<Class<?>> waiting = new ArrayDeque<>(List.of(preset));
    while (!waiting.isEmpty()) {
      Properties properties = waiting.poll().getAnnotation(Properties.class);
      if (properties == null) {
        continue;
      }
      if (properties.names().length > 0) {
        return properties.names();
      }
      for (Class<?> inherited : properties.inherit()) {
        waiting.add(inherited);
      }
    }
    return new String[0];
  }
}
