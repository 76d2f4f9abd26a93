package org.sunda.internal.platform;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * From 2.41 on, glibc refuses to load a library that asks for an executable stack. Nearly all that
 * ask have only an assembly file that does not say, so this makes copies that do not ask.
 *
 * <p>The build has such a binding look in its own folder first, so the copies go beside a copy of
 * it.
 */
public final class StackCopies {
  /** The paths of the libraries that ask, in the platform's folder of a jar with no bundle. */
  private static final String LIST = "executable-stacks.txt";

  private StackCopies() {}

  /** Returns what to load in place of a binding's library, or null if it asks for no such stack. */
  public static Path of(Class<?> anchor, Path library) throws IOException {
    if (!StackFlag.isSet(library)) {
      return null;
    }
    boolean isBundled = NativeCache.isBundled(library);
    List<Path> originals = isBundled ? neighbours(library) : listed(anchor);
    StringBuilder identity = new StringBuilder(library.getParent().toString());
    for (Path file : isBundled ? List.<Path>of() : originals) {
      identity.append('\n').append(file).append(Files.getLastModifiedTime(file));
      identity.append(Files.size(file));
    }
    UUID key = UUID.nameUUIDFromBytes(identity.toString().getBytes(StandardCharsets.UTF_8));
    Path folder = NativeCache.directory().resolve(Bundle.FOLDER_PREFIX + key);
    NativeCache.hold(folder);
    NativeCache.createPrivate(folder);
    originals.add(library);
    for (Path original : originals) {
      mirror(original, folder.resolve(original.getFileName()), isBundled);
    }
    return folder.resolve(library.getFileName());
  }

  private static List<Path> listed(Class<?> anchor) throws IOException {
    String folder = anchor.getPackageName().replace('.', '/') + "/" + Host.platform() + "/";
    Resource list = Resource.find(anchor, folder + LIST);
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    if (list != null) {
      list.copyTo(text);
    }
    List<Path> files = new ArrayList<>();
    text.toString(StandardCharsets.UTF_8)
        .lines()
        .map(Path::of)
        .filter(Files::exists)
        .forEach(files::add);
    return files;
  }

  private static List<Path> neighbours(Path library) throws IOException {
    List<Path> files = new ArrayList<>();
    try (Stream<Path> all = Files.list(library.getParent())) {
      all.filter(file -> !file.getFileName().toString().matches("\\..*|.*\\" + NativeCache.PARTIAL))
          .forEach(files::add);
    }
    return files;
  }

  private static void mirror(Path original, Path copy, boolean isBundled) throws IOException {
    if (isBundled && Files.isSymbolicLink(original)) {
      link(copy, Files.readSymbolicLink(original));
    } else if (!StackFlag.isSet(original)) {
      link(copy, original);
    } else if (copy.toFile().lastModified() != NativeCache.CHECKED) {
      Unpacker.write(
          copy,
          out -> {
            Files.copy(original, out);
            StackFlag.clear(original, out.getChannel());
          });
    }
  }

  private static void link(Path link, Path target) throws IOException {
    try {
      Files.createSymbolicLink(link, target);
    } catch (FileAlreadyExistsException madeBefore) {
      // The folder's name stands for what is in it.
    }
  }
}
