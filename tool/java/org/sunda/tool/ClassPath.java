package org.sunda.tool;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.reflect.AccessFlag;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The class files of the user's folders and jars, by binary name. The first of a name counts. */
final class ClassPath {
  private final Map<String, Path> files = new TreeMap<>();

  ClassPath(List<String> entries) {
    for (String entry : entries) {
      try {
        Path path = Path.of(entry);
        add(Files.isDirectory(path) ? path : FileSystems.newFileSystem(path).getPath("/"));
      } catch (IOException | ProviderNotFoundException e) {
        throw new BadInput(entry + " is neither a folder nor a jar. Correct --class-path.");
      }
    }
  }

  private void add(Path root) throws IOException {
    try (Stream<Path> all = Files.walk(root.toRealPath())) {
      for (Path file : all.toList()) {
        String name = root.toRealPath().relativize(file).toString();
        if (name.endsWith(".class") && !name.contains("-")) {
          files.putIfAbsent(name.replaceFirst("\\.class$", "").replace('/', '.'), file);
        }
      }
    }
  }

  boolean has(String name) {
    return files.containsKey(name);
  }

  /**
   * Returns the classes that a name stands for, with those nested in them. It is a class, {@code
   * pkg.*}, {@code pkg.**}, or {@code **} for all that are in folders.
   */
  List<String> matching(String pattern) {
    String prefix = pattern.replaceFirst("\\*+$", "");
    Predicate<String> matches;
    if (pattern.equals("**")) {
      matches = name -> files.get(name).getFileSystem() == FileSystems.getDefault();
    } else if (pattern.endsWith("**")) {
      matches = name -> name.startsWith(prefix);
    } else if (pattern.endsWith("*")) {
      matches = name -> name.startsWith(prefix) && name.indexOf('.', prefix.length()) < 0;
    } else {
      matches = name -> name.equals(pattern) || name.startsWith(pattern + "$");
    }
    return files.keySet().stream().filter(matches).toList();
  }

  byte[] bytesOf(String name) {
    try {
      return Files.readAllBytes(files.get(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  ClassModel modelOf(String name) {
    return BadInput.guard(name, () -> ClassFile.of().parse(bytesOf(name)));
  }

  boolean hasNativeMethods(String name) {
    return modelOf(name).methods().stream().anyMatch(each -> each.flags().has(AccessFlag.NATIVE));
  }

  /** Loads a class, and runs none of its code. */
  static Class<?> load(String name) {
    return BadInput.guard(name, () -> Class.forName(name, false, Main.class.getClassLoader()));
  }
}
