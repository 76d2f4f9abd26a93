package org.bytedeco.javacpp;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What the annotations of a class built by JavaCPP say for one platform. Each key, such as {@code
 * platform.link}, has a list of values.
 */
@SuppressWarnings({"rawtypes", "serial", "this-escape"})
public class ClassProperties extends HashMap<String, List<String>> {
  private static final Set<String> ROOTED = Set.of("platform.includepath", "platform.linkpath");

  private final PresetReader reader;
  // What a relative folder of headers or libraries is in, if it exists there; or null.
  private final String root;

  public ClassProperties() {
    this(new Properties());
  }

  /** Starts from a platform's settings, in which a list is written as a search path is. */
  public ClassProperties(Properties properties) {
    reader = new PresetReader(this, Platforms.of(properties, Loader.isLoadLibraries()));
    root = properties.getProperty("platform.root");
    String separator = properties.getProperty("platform.path.separator", File.pathSeparator);
    for (String key : properties.stringPropertyNames()) {
      String value = properties.getProperty(key);
      if (!value.isEmpty()) {
        addAll(
            key,
            PresetReader.isList(key)
                ? value.split(Pattern.quote(separator))
                : new String[] {value});
      }
    }
  }

  /** Returns the list itself, which is empty for a new key. */
  public List<String> get(String key) {
    return computeIfAbsent(key, unused -> new ArrayList<>());
  }

  public void addAll(String key, String... values) {
    if (values != null) {
      addAll(key, Arrays.asList(values));
    }
  }

  /** Appends the values that the list does not have yet. */
  public void addAll(String key, Collection<String> values) {
    List<String> list = get(key);
    for (String value : values == null ? List.<String>of() : values) {
      String full = value != null && ROOTED.contains(key) ? underRoot(value) : value;
      if (full != null && !list.contains(full)) {
        list.add(full);
      }
    }
  }

  private String underRoot(String path) {
    boolean isThere =
        root != null
            && !root.isEmpty()
            && !new File(path).isAbsolute()
            && new File(root, path).exists();
    return isThere ? new File(root, path).getPath() : path;
  }

  public String getProperty(String key) {
    return getProperty(key, null);
  }

  /** Returns the first value. */
  public String getProperty(String key, String defaultValue) {
    List<String> list = get(key);
    return list.isEmpty() ? defaultValue : list.get(0);
  }

  /** Replaces all values, and returns the first of the old ones or null. */
  public String setProperty(String key, String value) {
    String old = getProperty(key);
    get(key).clear();
    addAll(key, value);
    return old;
  }

  /** Adds the settings of a class, after those of the presets that it inherits if asked to. */
  public void load(Class cls, boolean inherit) {
    reader.read(cls, inherit);
  }

  /** Returns the presets that were inherited, each after those that it inherits itself. */
  public List<Class> getInheritedClasses() {
    return reader.inherited();
  }

  /** Returns the first class that was read, after its superclasses up to the annotated one. */
  public List<Class> getEffectiveClasses() {
    return reader.effective();
  }

  /** Whether any class that was read has a {@code @Platform}. */
  public boolean isLoaded() {
    return reader.hasSeenPlatform();
  }
}
