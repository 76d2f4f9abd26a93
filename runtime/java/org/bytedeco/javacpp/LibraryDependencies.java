package org.bytedeco.javacpp;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.sunda.internal.platform.Host;
import org.sunda.internal.platform.NativeCache;

/**
 * The libraries of a class's {@code preload} and {@code link}, as files. Any may be absent: presets
 * list alternatives, and what the system provides.
 */
final class LibraryDependencies {
  private record Found(LibraryName name, Path file) {}

  private final Map<String, Found> byKey = new LinkedHashMap<>();

  /** Unpacks all before any is loaded, as one may need a neighbour that is listed after it. */
  LibraryDependencies(ClassProperties settings, LibrarySearch search) throws IOException {
    List<String> entries = new ArrayList<>(settings.get("platform.preload"));
    entries.addAll(settings.get("platform.link"));
    for (String entry : entries) {
      LibraryName name = LibraryName.parse(entry);
      if (byKey.containsKey(name.key())) {
        continue;
      }
      Path file = LoadedLibraries.fileOf(name.key());
      if (file == null) {
        URL url = search.find(name.files());
        file = url == null ? null : UnpackedJars.file(url);
      }
      if (file != null && name.alias() != null && !Host.SYSTEM.searchesBesideLibraries()) {
        file = underName(name.alias(), file);
      }
      if (file != null) {
        byKey.put(name.key(), new Found(name, file));
      }
    }
  }

  /** Returns a copy that others will find by that name once it is loaded. */
  private static Path underName(String name, Path file) throws IOException {
    if (file.endsWith(name)) {
      return file;
    }
    Path folder = UnpackedJars.folderFor(file + " " + name);
    return NativeCache.unpack(file.toUri().toURL(), folder.resolve(name));
  }

  /** Loads what can be loaded, and returns the failures. They matter only if something needs it. */
  List<UnsatisfiedLinkError> load() {
    List<UnsatisfiedLinkError> failures = new ArrayList<>();
    for (Found found : byKey.values()) {
      try {
        LoadedLibraries.load(found.name(), found.file());
      } catch (UnsatisfiedLinkError e) {
        failures.add(e);
      }
    }
    return failures;
  }

  /** Unpacks a library, which knows those that are loaded by their own names, but no alias. */
  Path unpackLibrary(URL url) throws IOException {
    boolean hasAlias = byKey.values().stream().anyMatch(found -> found.name().alias() != null);
    return hasAlias && Host.SYSTEM.searchesBesideLibraries()
        ? besideLinks(url, UnpackedJars.file(url))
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
        return besideLinks(url, program);
      }
    }
    return program;
  }

  /** The folder is named by its links, so that processes with other settings have other folders. */
  private Path besideLinks(URL url, Path original) throws IOException {
    Map<String, Path> links = new TreeMap<>();
    for (Found found : byKey.values()) {
      String alias = found.name().alias();
      links.put(alias != null ? alias : found.file().getFileName().toString(), found.file());
    }
    Path folder = UnpackedJars.folderFor(original + " " + links);
    Path copy = NativeCache.unpack(url, folder.resolve(original.getFileName()));
    for (Map.Entry<String, Path> link : links.entrySet()) {
      Host.SYSTEM.link(folder.resolve(link.getKey()), link.getValue());
    }
    return copy;
  }
}
