package org.bytedeco.javacpp;

import static java.util.Map.entry;

import java.io.File;
import java.util.Arrays;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import org.bytedeco.javacpp.annotation.Platform;
import org.sunda.internal.platform.Settings;

/** This platform's settings, and what a {@code @Platform} says about it. */
final class Platforms {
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

  private Platforms() {}

  /** Returns the platform's name, and the system properties that start with its key. */
  static Properties current() {
    Properties settings = new Properties();
    settings.setProperty("platform", Loader.getPlatform());
    settings.setProperty("platform.path.separator", File.pathSeparator);
    settings.setProperty("platform.library.prefix", LibraryName.PREFIX);
    settings.setProperty("platform.library.suffix", LibraryName.SUFFIX);
    for (String name : System.getProperties().stringPropertyNames()) {
      if (name.startsWith(Settings.PREFIX + "platform.")) {
        settings.setProperty(name.substring(Settings.PREFIX.length()), System.getProperty(name));
      }
    }
    return settings;
  }

  /** Whether it does more than choose the platforms on which something exists. */
  static boolean setsAnything(Platform platform) {
    return !platform.library().isEmpty()
        || LISTS.entrySet().stream()
            .filter(list -> !list.getKey().equals("platform.extension"))
            .anyMatch(list -> list.getValue().apply(platform).length > 0);
  }

  static boolean applies(Platform platform, String name, String extension, String[] defaultNames) {
    String[] names = platform.value().length > 0 ? platform.value() : defaultNames;
    String[] patterns = platform.pattern();
    String[] extensions = platform.extension();
    return (names.length == 0 || Arrays.stream(names).anyMatch(name::startsWith))
        && Arrays.stream(platform.not()).noneMatch(name::startsWith)
        && (patterns.length == 0 || Arrays.stream(patterns).anyMatch(name::matches))
        && (extensions.length == 0
            || extension == null
            || Arrays.asList(extensions).contains(extension));
  }
}
