package org.sunda.maven;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * What a binding's jar holds for one platform: the native library, and whatever is bundled with it.
 *
 * @param packageFolder the binding's package, as a path
 * @param others the jar's other platforms
 */
record NativeFiles(Path source, String packageFolder, String platform, List<String> others) {
  private static final Pattern LIBRARY =
      Pattern.compile("(.*)/internal/([^/]+)/(bundle/)?(lib)?sunda_[^/]+");
  private static final String LICENCES = "META-INF/licenses/";

  /** Finds those of each platform in the {@code lib} folder of a build. */
  static List<NativeFiles> in(Path folder) throws IOException {
    try (DirectoryStream<Path> jars = Files.newDirectoryStream(folder, "*.jar")) {
      for (Path jar : jars) {
        if (!Files.exists(Manifests.foldersOf(jar))) {
          continue;
        }
        Map<String, String> packages = packageFoldersByPlatform(jar);
        List<NativeFiles> found = new ArrayList<>();
        packages.forEach(
            (platform, packageFolder) -> {
              List<String> others = new ArrayList<>(packages.keySet());
              others.remove(platform);
              found.add(new NativeFiles(jar, packageFolder, platform, others));
            });
        if (!found.isEmpty()) {
          return found;
        }
      }
    }
    throw new IOException("no jar in " + folder + " holds a native library");
  }

  private static Map<String, String> packageFoldersByPlatform(Path jar) throws IOException {
    Map<String, String> folders = new TreeMap<>();
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        Matcher library = LIBRARY.matcher(entry.getName());
        if (library.matches()) {
          folders.put(library.group(2), library.group(1));
        }
      }
    }
    return folders;
  }

  /** Where the libraries are on the class path. */
  String folder() {
    return packageFolder + "/internal/" + platform + "/";
  }

  /** Whether {@link #writeJar} would change nothing, so that later steps can be skipped. */
  boolean areIn(Path jar) throws IOException {
    if (!Files.exists(jar)) {
      return false;
    }
    try (ZipFile from = new ZipFile(source.toFile());
        ZipFile to = new ZipFile(jar.toFile())) {
      return checksums(from).equals(checksums(to));
    } catch (ZipException halfWritten) {
      return false;
    }
  }

  void writeJar(Path jar) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    // The name that Java would derive from the file's is that of the project's main jar.
    String module = packageFolder.replace('/', '.') + "." + platform.replace('-', '.');
    manifest.getMainAttributes().putValue("Automatic-Module-Name", module);
    try (ZipFile from = new ZipFile(source.toFile());
        ZipOutputStream to = new ZipOutputStream(Files.newOutputStream(jar))) {
      to.putNextEntry(undated(JarFile.MANIFEST_NAME));
      manifest.write(to);
      for (ZipEntry entry : entries(from)) {
        to.putNextEntry(undated(entry.getName()));
        try (InputStream in = from.getInputStream(entry)) {
          in.transferTo(to);
        }
      }
    }
  }

  void writeInto(Path root) throws IOException {
    try (ZipFile from = new ZipFile(source.toFile())) {
      for (ZipEntry entry : entries(from)) {
        Path file = root.resolve(entry.getName());
        Files.createDirectories(file.getParent());
        try (InputStream in = from.getInputStream(entry)) {
          Files.copy(in, file, StandardCopyOption.REPLACE_EXISTING);
        }
      }
    }
  }

  /** Removes an earlier build's libraries, which the runtime might prefer to this one's. */
  void removeFrom(Path root) throws IOException {
    if (Files.exists(root.resolve(folder()))) {
      try (Stream<Path> files = Files.walk(root.resolve(folder()))) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }

  private List<? extends ZipEntry> entries(ZipFile zip) {
    Predicate<String> isOwnLicence = ownLicences(zip);
    return zip.stream()
        .filter(entry -> entry.getName().startsWith(folder()) || isOwnLicence.test(entry.getName()))
        .toList();
  }

  /** Each platform's are in a folder with its name, but for the one that Sunda runs on. */
  private Predicate<String> ownLicences(ZipFile zip) {
    if (zip.stream().anyMatch(entry -> entry.getName().startsWith(licencesOf(platform)))) {
      return name -> name.startsWith(licencesOf(platform));
    }
    return name ->
        name.startsWith(LICENCES)
            && others.stream().noneMatch(other -> name.startsWith(licencesOf(other)));
  }

  private String licencesOf(String somePlatform) {
    return LICENCES + packageFolder.replace('/', '.') + "/" + somePlatform + "/";
  }

  private List<String> checksums(ZipFile zip) {
    return entries(zip).stream()
        .map(entry -> entry.getName() + " " + entry.getSize() + " " + entry.getCrc())
        .toList();
  }

  /** The same input gives the same jar. */
  private static ZipEntry undated(String name) {
    ZipEntry entry = new ZipEntry(name);
    entry.setTimeLocal(LocalDateTime.of(1980, 2, 1, 0, 0));
    return entry;
  }
}
