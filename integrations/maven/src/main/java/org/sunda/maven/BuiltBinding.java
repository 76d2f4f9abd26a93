package org.sunda.maven;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** One run of {@code sunda build --javacpp}, in a folder that has its input and its output. */
record BuiltBinding(Path folder) {
  /** The generated class that loads the native library, from the binding's package. */
  static final String ANCHOR = "internal/Natives$";

  Path input() {
    return folder.resolve("input");
  }

  Path output() {
    return folder.resolve("output");
  }

  Path sources() {
    return output().resolve("src");
  }

  /** Returns the binding's package, as a folder's name with its last slash. */
  String packageFolder() throws IOException {
    String ending = ANCHOR + ".java";
    for (String name : Folders.namesUnder(sources())) {
      if (name.endsWith(ending)) {
        return name.substring(0, name.length() - ending.length());
      }
    }
    throw new IOException(sources() + " has no " + ending);
  }

  /** The output also has the runtime, and the bindings that this one inherits. */
  Path jar() throws IOException {
    String anchor = packageFolder() + ANCHOR + ".class";
    try (DirectoryStream<Path> jars = Files.newDirectoryStream(output().resolve("lib"), "*.jar")) {
      for (Path jar : jars) {
        if (Folders.read(jar, root -> Files.exists(root.resolve(anchor)))) {
          return jar;
        }
      }
    }
    throw new IOException("no jar in " + output() + " has " + anchor);
  }

  /** Whether it has generated a class, or has taken the very one that is in {@code now}. */
  boolean hasServed(String className, Path now) throws IOException {
    String file = className.replace('.', '/') + ".class";
    return hasGenerated(file)
        || (Folders.read(jar(), root -> Files.exists(root.resolve(file)))
            && Folders.areSame(input().resolve(file), now.resolve(file)));
  }

  /** Whether a class that it has taken from its input, such as a helper, differs in {@code now}. */
  boolean isOutdatedBy(Path now) throws IOException {
    for (String file : Folders.read(jar(), Folders::namesUnder)) {
      Path taken = input().resolve(file);
      if (Files.exists(taken)
          && !hasGenerated(file)
          && !Folders.areSame(taken, now.resolve(file))) {
        return true;
      }
    }
    return false;
  }

  private boolean hasGenerated(String classFile) throws IOException {
    String source = classFile.replaceFirst("(\\$[^/]+)?\\.class$", ".java");
    return GeneratedSources.isGenerated(sources().resolve(source));
  }

  /** Copies each platform's library, without what is bundled with it. */
  void copyLibrariesTo(Path directory) throws IOException {
    Folders.read(
        jar(),
        root -> {
          for (String name : Folders.namesUnder(root.resolve(packageFolder() + "internal"))) {
            String file = name.substring(name.lastIndexOf('/') + 1);
            if (file.matches("(lib)?sunda_.*\\.(so|dll)")) {
              Path library = root.resolve(packageFolder() + "internal/" + name);
              Folders.copyIfChanged(library, directory.resolve(file));
            }
          }
          return null;
        });
  }
}
