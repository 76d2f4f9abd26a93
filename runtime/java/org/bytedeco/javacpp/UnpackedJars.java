package org.bytedeco.javacpp;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.sunda.internal.platform.NativeCache;
import org.sunda.internal.platform.Settings;

/**
 * Unpacks files as they are asked for, laid out as in their jar, since native code finds its
 * neighbours by relative paths. Each platform folder of a jar has a copy that is named by the
 * checksums of all that is in it, so processes with other versions never disturb one another.
 *
 * <p>Under {@code cachedir.nosubdir}, each file or folder is instead in the cache itself.
 */
final class UnpackedJars {
  private static final Map<String, Path> COPIES = new ConcurrentHashMap<>();

  private UnpackedJars() {}

  /** Does the work of {@code Loader.cacheResource}. */
  static Path fileOrFolder(URL url) throws IOException {
    if (url.openConnection() instanceof JarURLConnection jar && jar.getEntryName() != null) {
      JarEntry entry = jar.getJarEntry();
      if (entry.isDirectory()) {
        return folder(url, jar, entry.getName());
      }
      if (platformFolderOf(entry.getName()) != null) {
        return file(url);
      }
    } else if (isFile(url) && Files.isDirectory(pathOf(url))) {
      return pathOf(url);
    }
    return isFlat() ? unpackFlat(url, nameOf(url)) : NativeCache.unpack(url, nameOf(url));
  }

  /** Returns a file with what {@code url} holds. One that is a file already stays where it is. */
  static Path file(URL url) throws IOException {
    if (isFile(url)) {
      return pathOf(url);
    }
    if (!isFlat() && url.openConnection() instanceof JarURLConnection jar) {
      String name = jar.getEntryName();
      return NativeCache.unpack(
          url, placeOf(jar, name, name.substring(0, name.lastIndexOf('/') + 1)));
    }
    // With no index to read, the place of the folder has to stand for its content.
    String text = url.toString();
    return unpack(url, text.substring(0, text.lastIndexOf('/') + 1), nameOf(url));
  }

  /** Returns a copy with that name, in the folder for that description. */
  static Path unpack(URL url, String description, String name) throws IOException {
    return isFlat()
        ? unpackFlat(url, name)
        : NativeCache.unpack(url, folderFor(description).resolve(name));
  }

  private static boolean isFlat() {
    return Settings.isOn("cachedir.nosubdir");
  }

  private static Path unpackFlat(URL url, String name) throws IOException {
    return NativeCache.unpackAndCompare(url, NativeCache.directory().resolve(name));
  }

  private static Path folder(URL url, JarURLConnection jar, String name) throws IOException {
    String text = url.toString();
    String base = text.endsWith("/") ? text : text + "/";
    Path usual = placeOf(jar, name, name);
    Path folder = isFlat() ? NativeCache.directory().resolve(usual.getFileName()) : usual;
    for (JarEntry entry : filesUnder(jar.getJarFile(), name)) {
      Path place = placeOf(jar, entry.getName(), name);
      URL file = child(url, base, entry.getName().substring(name.length()));
      if (isFlat()) {
        NativeCache.unpackAndCompare(file, folder.resolve(usual.relativize(place)));
      } else {
        NativeCache.unpack(file, place);
      }
    }
    return Files.createDirectories(folder);
  }

  /** Keeps the handler of {@code parent}, which may be one that only its class loader knows. */
  @SuppressWarnings("deprecation")
  private static URL child(URL parent, String base, String name) throws IOException {
    try {
      return new URL(
          parent, base + new URI(null, null, "/" + name, null).toASCIIString().substring(1));
    } catch (URISyntaxException e) {
      throw new IOException(name + " in " + parent + " is no valid name", e);
    }
  }

  /** Returns the place of an entry that is in {@code folder}, or is that folder. */
  private static Path placeOf(JarURLConnection jar, String entry, String folder)
      throws IOException {
    String platformFolder = platformFolderOf(folder);
    String root = platformFolder != null ? platformFolder : folder;
    String key = NativeCache.directory() + "!" + jar.getJarFileURL() + "!" + root;
    Path copy = COPIES.get(key);
    if (copy == null) {
      StringBuilder index = new StringBuilder();
      for (JarEntry each : filesUnder(jar.getJarFile(), root)) {
        index.append(each.getName()).append(' ').append(each.getSize());
        index.append(' ').append(each.getCrc()).append('\n');
      }
      copy = folderFor(index.toString());
      COPIES.put(key, copy);
    }
    Path place = copy.resolve(entry).normalize();
    if (!place.startsWith(copy.resolve(root))) {
      throw new IOException(
          jar.getJarFileURL() + " is damaged: its entry " + entry + " leads out of " + root);
    }
    return place;
  }

  /** Returns a name up to and with a folder such as {@code linux-x86_64-gpu/}, or null. */
  private static String platformFolderOf(String name) {
    int start = ("/" + name).indexOf("/" + Loader.getPlatform());
    int end = start < 0 ? -1 : name.indexOf('/', start);
    return end < 0 ? null : name.substring(0, end + 1);
  }

  private static List<JarEntry> filesUnder(JarFile jar, String folder) {
    return jar.stream()
        .filter(each -> !each.isDirectory() && each.getName().startsWith(folder))
        .toList();
  }

  /** Returns the folder of the cache for a description of what is in it. */
  static Path folderFor(String description) throws IOException {
    UUID digest = UUID.nameUUIDFromBytes(description.getBytes(StandardCharsets.UTF_8));
    return NativeCache.directory().resolve("jni-" + digest);
  }

  static String nameOf(URL url) {
    return url.getPath().substring(url.getPath().lastIndexOf('/') + 1);
  }

  static boolean isFile(URL url) {
    return url.getProtocol().equals("file");
  }

  private static Path pathOf(URL url) {
    try {
      return Path.of(url.toURI());
    } catch (URISyntaxException | IllegalArgumentException notEscaped) {
      return Path.of(url.getPath());
    }
  }
}
