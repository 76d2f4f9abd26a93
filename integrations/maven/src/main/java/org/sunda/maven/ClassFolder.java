package org.sunda.maven;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.jar.JarFile;
import org.apache.maven.plugin.MojoFailureException;

/**
 * A folder of compiled classes, such as {@code target/classes}, into which bindings are unpacked.
 *
 * <p>It is both the input of a build and its output: {@code Shop.class} comes from javac with
 * native methods, and is replaced by one without. So that the next build has the same input, this
 * keeps a copy of each file that it writes, and of the one that it has replaced.
 */
final class ClassFolder {
  private final Path folder;
  private final Path written;
  private final Path replaced;
  private final Path ownersFile;
  // The binding that each written file is from.
  private final Properties owners = new Properties();

  ClassFolder(Path folder, Path records) throws IOException {
    this.folder = folder;
    written = records.resolve("written");
    replaced = records.resolve("replaced");
    ownersFile = records.resolve("owners.properties");
    if (Files.exists(ownersFile)) {
      try (Reader reader = Files.newBufferedReader(ownersFile)) {
        owners.load(reader);
      }
    }
  }

  /** Makes {@code copy} what the folder would be if no binding had been unpacked into it. */
  void copyOriginalsTo(Path copy) throws IOException {
    Set<String> names = new HashSet<>();
    for (String name : Folders.namesUnder(folder)) {
      Path original = isWritten(name) ? replaced.resolve(name) : folder.resolve(name);
      if (Files.exists(original)) {
        Folders.copyIfChanged(original, copy.resolve(name));
        names.add(name);
      }
    }
    Files.createDirectories(copy);
    Folders.keepOnly(copy, names);
  }

  private boolean isWritten(String name) throws IOException {
    return Folders.areSame(folder.resolve(name), written.resolve(name));
  }

  /**
   * Unpacks a binding's jar, in place of what its last one had.
   *
   * @param owner names the binding from one build to the next
   * @param input what the binding was built from
   * @param others the bindings that this run of Maven has unpacked
   */
  void unpack(Path jar, String owner, Path input, Set<String> others)
      throws IOException, MojoFailureException {
    List<String> all = Folders.read(jar, Folders::namesUnder);
    for (String name : all) {
      String earlier = owners.getProperty(name, owner);
      if (name.endsWith(BuiltBinding.ANCHOR + ".class")
          && !earlier.equals(owner)
          && others.contains(earlier)) {
        throw new MojoFailureException(
            (owner + " and " + earlier + " both need " + name + ": a package has one binding.")
                + " Give each a package of its own.");
      }
    }
    Set<String> names = new HashSet<>();
    try {
      Folders.read(jar, root -> unpack(root, all, owner, input, names));
      for (String name : owners.stringPropertyNames()) {
        if (owners.getProperty(name).equals(owner) && !names.contains(name)) {
          withdraw(name);
        }
      }
    } finally {
      Files.createDirectories(ownersFile.getParent());
      try (Writer writer = Files.newBufferedWriter(ownersFile)) {
        owners.store(writer, null);
      }
    }
  }

  private Void unpack(Path root, List<String> all, String owner, Path input, Set<String> names)
      throws IOException {
    for (String name : all) {
      // A class that the jar only carries may have been compiled again since.
      if (!name.equals(JarFile.MANIFEST_NAME)
          && !Folders.areSame(root.resolve(name), input.resolve(name))) {
        owners.setProperty(name, owner);
        names.add(name);
        write(name, root.resolve(name), Files.exists(input.resolve(name)));
      }
    }
    return null;
  }

  private void write(String name, Path content, boolean isRewritten) throws IOException {
    Path file = folder.resolve(name);
    boolean exists = Files.exists(file);
    if (!isRewritten) {
      Files.deleteIfExists(replaced.resolve(name));
    } else if (exists && !isWritten(name)) {
      Folders.copyIfChanged(file, replaced.resolve(name));
    }
    FileTime compiled = exists && isRewritten ? Files.getLastModifiedTime(file) : null;
    Folders.copyIfChanged(content, written.resolve(name));
    Folders.copyIfChanged(content, file);
    if (compiled != null) {
      // With a later time, Maven would not see that its source has changed.
      Files.setLastModifiedTime(file, compiled);
    }
  }

  private void withdraw(String name) throws IOException {
    if (isWritten(name) && Files.exists(replaced.resolve(name))) {
      Folders.copyIfChanged(replaced.resolve(name), folder.resolve(name));
    } else if (isWritten(name)) {
      Files.delete(folder.resolve(name));
    }
    Files.deleteIfExists(written.resolve(name));
    Files.deleteIfExists(replaced.resolve(name));
    owners.remove(name);
  }
}
