package org.bytedeco.javacpp;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.sunda.internal.platform.Host;
import org.sunda.internal.platform.NativeCache;
import org.sunda.internal.platform.Settings;

/**
 * The libraries of a class's {@code preload} and {@code link}, as files. Any may be absent: presets
 * list alternatives, and what the system provides.
 */
final class LibraryDependencies {
  /** The {@code others} are tried if the file cannot be loaded. */
  private record Found(LibraryName name, Path file, List<URL> others) {}

  private final Map<String, Found> byKey = new LinkedHashMap<>();

  /** Unpacks all before any is loaded, as one may need a neighbour that is listed after it. */
  LibraryDependencies(ClassProperties settings, LibrarySearch search) throws IOException {
    List<String> entries = new ArrayList<>(settings.get("platform.preload"));
    entries.addAll(settings.get("platform.link"));
    for (String entry : entries) {
      LibraryName name = LibraryName.parse(entry, settings);
      if (byKey.containsKey(name.key())) {
        continue;
      }
      Path file = LoadedLibraries.fileOf(name.key());
      List<URL> urls = file == null ? search.find(name.files()) : new ArrayList<>();
      if (!urls.isEmpty()) {
        file = UnpackedJars.file(urls.remove(0));
      }
      if (file != null) {
        byKey.put(name.key(), new Found(name, underAlias(name, file), urls));
      }
    }
  }

  /**
   * Where links do not help, returns a copy that others will find by the alias once it is loaded.
   */
  private static Path underAlias(LibraryName name, Path file) throws IOException {
    String alias = name.alias();
    if (alias == null || Host.SYSTEM.searchesBesideLibraries() || file.endsWith(alias)) {
      return file;
    }
    return UnpackedJars.unpack(file.toUri().toURL(), file + " " + alias, alias);
  }

  /** Loads what can be loaded, and returns the failures. They matter only if something needs it. */
  List<UnsatisfiedLinkError> load() throws IOException {
    List<UnsatisfiedLinkError> failures = new ArrayList<>();
    for (Found found : List.copyOf(byKey.values())) {
      LibraryName name = found.name();
      Path file = found.file();
      Iterator<URL> others = found.others().iterator();
      while (!LoadedLibraries.tryLoad(name, file, failures) && others.hasNext()) {
        file = underAlias(name, UnpackedJars.file(others.next()));
      }
      if (file.equals(LoadedLibraries.fileOf(name.key()))) {
        byKey.put(name.key(), new Found(name, file, List.of()));
      }
    }
    return failures;
  }

  /** Unpacks a library, which knows those that are loaded by their own names, but no alias. */
  Path unpackLibrary(URL url) throws IOException {
    boolean hasAlias = byKey.values().stream().anyMatch(found -> found.name().alias() != null);
    return hasAlias && Host.SYSTEM.searchesBesideLibraries() && !Settings.isOff("cacheLibraries")
        ? besideLinks(url)
        : UnpackedJars.file(url);
  }

  /** Unpacks a program, which finds only what is in its own jar. */
  Path unpackProgram(URL url) throws IOException {
    Path program = UnpackedJars.file(url);
    Path cache = NativeCache.directory();
    for (Found found : byKey.values()) {
      boolean isInOtherJar =
          found.file().startsWith(cache) && !program.startsWith(found.file().getParent());
      if (isInOtherJar || found.name().alias() != null) {
        return besideLinks(url);
      }
    }
    return program;
  }

  private Path besideLinks(URL url) throws IOException {
    Map<String, Path> links = new TreeMap<>();
    for (Found found : byKey.values()) {
      String alias = found.name().alias();
      links.put(alias != null ? alias : found.file().getFileName().toString(), found.file());
    }
    return LibraryLinks.beside(url, links);
  }
}
