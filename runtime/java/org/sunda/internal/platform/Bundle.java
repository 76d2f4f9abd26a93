package org.sunda.internal.platform;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;

/** The libraries that {@code sunda build --bundle} packs with a binding's. They share a folder. */
final class Bundle {
  /** The list of them, in the platform's folder of the jar. docs/jars.md describes it. */
  static final String INDEX = "bundle.txt";

  /** Beside the index. */
  static final String LIBRARIES = "bundle/";

  /** Of its folder in the cache. */
  static final String FOLDER_PREFIX = "bundle-";

  private static final int NEWEST_FORMAT = 1;

  private final Class<?> anchor;
  private final String resources;
  private final Map<String, String> keyByFile = new HashMap<>();
  private final Map<String, String> targetByLink = new HashMap<>();
  private Path folder;

  private Bundle(Class<?> anchor, String resources) {
    this.anchor = anchor;
    this.resources = resources;
  }

  /** Returns the folder that now holds the libraries, which the jar has in {@code resources}. */
  static Path unpack(Class<?> anchor, Resource index, String resources) throws IOException {
    Bundle bundle = new Bundle(anchor, resources);
    bundle.read(index);
    // A library may load its neighbours long after it was loaded itself.
    NativeCache.hold(bundle.folder);
    if (!bundle.isWhole()) {
      bundle.restoreAlone();
    }
    return bundle.folder;
  }

  static Resource require(Class<?> anchor, String name) throws IOException {
    Resource resource = Resource.find(anchor, name);
    if (resource == null) {
      throw new IOException(
          name + " is missing from its bundle. Keep all of that folder when you repack the jar.");
    }
    return resource;
  }

  private void read(Resource index) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    index.copyTo(text);
    String[] lines = text.toString(StandardCharsets.UTF_8).split("\n");
    if (formatOf(lines, index) > NEWEST_FORMAT) {
      throw new IOException(index + NativeCache.TOO_NEW);
    }
    for (int i = 1; i < lines.length; i++) {
      String[] words = lines[i].split("\t");
      if (lines[i].contains("/") || lines[i].contains(File.separator)) {
        throw damaged(index);
      } else if (words.length == 2 && words[0].equals("folder")) {
        folder = NativeCache.directory().resolve(FOLDER_PREFIX + words[1]);
      } else if (words.length == 3 && words[0].equals("file")) {
        keyByFile.put(words[1], words[2]);
      } else if (words.length == 3 && words[0].equals("link")) {
        targetByLink.put(words[1], words[2]);
      } else {
        throw damaged(index);
      }
    }
    if (folder == null) {
      throw damaged(index);
    }
  }

  private static int formatOf(String[] lines, Resource index) throws IOException {
    String start = "format\t";
    if (lines.length == 0 || !lines[0].startsWith(start)) {
      throw damaged(index);
    }
    try {
      return Integer.parseInt(lines[0].substring(start.length()));
    } catch (NumberFormatException e) {
      throw damaged(index);
    }
  }

  private static IOException damaged(Resource index) {
    return new IOException(index + " is damaged. Fetch or build the jar again.");
  }

  private boolean isWhole() {
    for (Map.Entry<String, String> file : keyByFile.entrySet()) {
      if (!NativeCache.isChecked(folder.resolve(file.getKey()), file.getValue())) {
        return false;
      }
    }
    for (String link : targetByLink.keySet()) {
      if (!Files.isSymbolicLink(folder.resolve(link))) {
        return false;
      }
    }
    return true;
  }

  /**
   * The others wait, and then find the work done. If one of them replaced a library that this JVM
   * had just loaded, a link to it would load it a second time.
   */
  @SuppressWarnings("try")
  private void restoreAlone() throws IOException {
    // A file's lock belongs to the whole process, whose runtimes share only interned strings.
    synchronized (("Sunda unpacks " + folder.getFileName()).intern()) {
      try (FileChannel lock = lockOrNull()) {
        restore();
      }
    }
  }

  /** A cache that cannot be locked may still be whole, and writing to it says what is wrong. */
  private FileChannel lockOrNull() throws IOException {
    FileChannel channel = null;
    try {
      NativeCache.createPrivate(folder);
      channel =
          FileChannel.open(
              folder.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      channel.lock();
      return channel;
    } catch (IOException cannotLock) {
      if (channel != null) {
        channel.close();
      }
      return null;
    }
  }

  private void restore() throws IOException {
    for (Map.Entry<String, String> entry : keyByFile.entrySet()) {
      Path file = folder.resolve(entry.getKey());
      if (NativeCache.isChecked(file, entry.getValue())) {
        continue;
      }
      Resource library = require(anchor, resources + entry.getKey());
      if (!library.key().equals(entry.getValue())) {
        throw new IOException(
            library + " is not the library that was bundled. Fetch or build the jar again.");
      }
      Unpacker.restore(library, file);
    }
    for (Map.Entry<String, String> entry : targetByLink.entrySet()) {
      link(folder.resolve(entry.getKey()), Path.of(entry.getValue()));
    }
  }

  private static void link(Path link, Path target) throws IOException {
    try {
      if (!Files.isSymbolicLink(link)) {
        Files.deleteIfExists(link);
        Files.createSymbolicLink(link, target);
      }
    } catch (IOException e) {
      if (!Files.isSymbolicLink(link)) {
        throw new IOException("Cannot make the link " + link + ": " + e + NativeCache.ADVICE, e);
      }
    }
  }
}
