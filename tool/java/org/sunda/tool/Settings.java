package org.sunda.tool;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.bytedeco.javacpp.ClassProperties;
import org.bytedeco.javacpp.Loader;

/** What {@code @Properties}, {@code @Platform} and {@code LoadEnabled} say, by JavaCPP's keys. */
final class Settings {
  private Settings() {}

  /** Folders of the class path are unpacked, and added to the search paths. */
  static Map<String, List<String>> of(
      List<Class<?>> classes, Properties platform, boolean withInherited) {
    ClassProperties settings = new ClassProperties(platform);
    for (Class<?> type : classes) {
      BadInput.guard(
          type.getName(),
          () -> {
            settings.load(type, withInherited);
            if (withInherited) {
              addResources(type, settings);
            }
            return null;
          });
    }
    Map<String, List<String>> result = new TreeMap<>(settings);
    result.values().removeIf(List::isEmpty);
    return result;
  }

  static String globalOf(Class<?> preset, Properties platform) {
    return lastOf(of(List.of(preset), platform, /* withInherited= */ false), "global");
  }

  static String lastOf(Map<String, List<String>> settings, String key) {
    return settings.getOrDefault(key, List.of("")).getLast();
  }

  /** A platform's jar has a folder such as {@code linux-x86_64}, with libraries and headers. */
  private static void addResources(Class<?> type, ClassProperties settings) throws IOException {
    String platform = settings.getProperty("platform");
    String folder = platform + settings.getProperty("platform.extension", "") + "/";
    List<Class<?>> owners = new ArrayList<>(List.of(type));
    for (Class<?> inherited : settings.getInheritedClasses()) {
      owners.add(inherited);
    }
    for (Class<?> owner : owners) {
      if (!owner.getName().startsWith(Presets.RUNTIME_PACKAGE)) {
        addFolder(owner, "include/", "platform.includepath", settings);
        addFolder(owner, folder + "include/", "platform.includepath", settings);
        addFolder(owner, folder, "platform.linkpath", settings);
        addFolder(owner, folder + "lib/", "platform.linkpath", settings);
      }
    }
    for (String kind : List.of("platform.include", "platform.link")) {
      for (String resource : settings.get(kind + "resource")) {
        addFolder(type, resource, kind + "path", settings);
      }
    }
  }

  private static void addFolder(Class<?> owner, String name, String key, ClassProperties settings)
      throws IOException {
    File folder = Loader.cacheResource(owner, name);
    if (folder != null && folder.isDirectory()) {
      settings.addAll(key, folder.getAbsolutePath());
    }
  }
}
