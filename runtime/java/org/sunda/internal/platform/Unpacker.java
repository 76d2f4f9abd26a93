package org.sunda.internal.platform;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the files of the {@link NativeCache}. A program that finds them there never loads it. */
public final class Unpacker {
  public interface Content {
    void writeTo(FileOutputStream out) throws IOException;
  }

  private Unpacker() {}

  /** Makes {@code file} an intact copy of {@code resource}, and stamps it as checked. */
  static void restore(Resource resource, Path file) throws IOException {
    if (isIntact(file.toFile(), resource.key())) {
      // If the cache is read-only, the next start checks it again.
      file.toFile().setLastModified(NativeCache.CHECKED);
      return;
    }
    try {
      NativeCache.createPrivate(file.getParent());
      write(file, resource::copyTo);
    } catch (IOException e) {
      throw new IOException(
          "Cannot unpack " + resource + " into " + file.getParent() + ": " + e + NativeCache.ADVICE,
          e);
    }
  }

  /** Writes under another name and renames, so that no JVM ever sees part of a file. */
  public static void write(Path file, Content content) throws IOException {
    String writer = Long.toHexString(System.nanoTime()) + "-" + Thread.currentThread().hashCode();
    Path partial = Files.createFile(file.resolveSibling(writer + NativeCache.PARTIAL));
    try {
      try (FileOutputStream out = new FileOutputStream(partial.toFile())) {
        content.writeTo(out);
        // After a power cut, the stamp must not be on the disk without the content.
        out.getFD().sync();
      }
      partial.toFile().setLastModified(NativeCache.CHECKED);
      Host.SYSTEM.install(partial, file);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  private static boolean isIntact(File file, String key) throws IOException {
    try (InputStream in = new FileInputStream(file)) {
      return Resource.copy(in, null).equals(key);
    } catch (FileNotFoundException notUnpackedYet) {
      return false;
    }
  }
}
