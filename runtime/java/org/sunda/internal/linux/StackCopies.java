package org.sunda.internal.linux;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.sunda.internal.memory.Backends;
import org.sunda.internal.platform.BuildNotes;
import org.sunda.internal.platform.Host;
import org.sunda.internal.platform.NativeCache;
import org.sunda.internal.platform.Unpacker;

/**
 * From 2.41 on, glibc refuses to load a library that asks for an executable stack. Nearly all that
 * ask have only an assembly file that does not say, so this makes copies that do not ask.
 *
 * <p>The build has such a binding look in its own folder first, so the copies go beside a copy of
 * it.
 */
final class StackCopies {
  /** The paths of the libraries that ask, in the platform's folder of a jar with no bundle. */
  private static final String LIST = "executable-stacks.txt";

  private StackCopies() {}

  /** For a library that the loader has refused. It throws with advice if copies do not help. */
  static long loadInstead(
      Class<?> anchor, Path library, String symbol, UnsatisfiedLinkError refusal) {
    UnsatisfiedLinkError failure = refusal;
    try {
      Path copy = of(anchor, library);
      if (copy != null) {
        return Backends.load(copy, symbol);
      }
    } catch (UnsatisfiedLinkError e) {
      failure = e;
    } catch (IOException e) {
      throw new UnsatisfiedLinkError(failure.getMessage() + ". " + LoaderAdvice.ofCopying(e));
    }
    throw new UnsatisfiedLinkError(failure.getMessage() + ". " + LoaderAdvice.of(failure, library));
  }

  /** Returns what to load in place of a binding's library, or null if it asks for no such stack. */
  private static Path of(Class<?> anchor, Path library) throws IOException {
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
    Path folder = NativeCache.holdFolder(key);
    originals.add(library);
    for (Path original : originals) {
      mirror(original, folder.resolve(original.getFileName()), isBundled);
    }
    return folder.resolve(library.getFileName());
  }

  private static List<Path> listed(Class<?> anchor) throws IOException {
    List<Path> files = new ArrayList<>();
    BuildNotes.read(anchor, LIST).stream().map(Path::of).filter(Files::exists).forEach(files::add);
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
      Host.SYSTEM.link(copy, Files.readSymbolicLink(original));
    } else if (!StackFlag.isSet(original)) {
      Host.SYSTEM.link(copy, original);
    } else if (copy.toFile().lastModified() != NativeCache.CHECKED) {
      Unpacker.write(
          copy,
          out -> {
            Files.copy(original, out);
            StackFlag.clear(original, out.getChannel());
          });
    }
  }
}
