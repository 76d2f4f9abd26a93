package org.sunda.internal.windows;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.sunda.internal.platform.NativeCache;
import org.sunda.internal.platform.OperatingSystem;
import org.sunda.internal.platform.Unpacker;

/** Puts files in the cache, on a system where one that is in use cannot be replaced or deleted. */
final class CacheFiles {
  private static final int TRIES = 200;
  private static final long RETRY_NANOS = 10_000_000;

  private CacheFiles() {}

  /** Returns only folders that the JVM can load from, which the user's own may not be. */
  static List<Path> places(OperatingSystem system) {
    List<Path> places = new ArrayList<>();
    String local = System.getenv("LOCALAPPDATA");
    if (local != null && Path.of(local).isAbsolute()) {
      places.add(Path.of(local, "sunda", "native"));
    }
    places.add(Path.of(System.getProperty("java.io.tmpdir"), "sunda-" + userId()));
    for (int i = places.size() - 1; i >= 0; i--) {
      if (!system.canJvmLoadFrom(places.get(i))) {
        places.remove(i);
      }
    }
    // Any user may make a folder here.
    String shared = System.getenv("ProgramData");
    places.add(Path.of(shared == null ? "C:\\ProgramData" : shared, "sunda-" + userId()));
    return places;
  }

  static String userId() {
    return Integer.toHexString(System.getProperty("user.name").hashCode());
  }

  /** A virus scanner or another JVM may have either file open for a moment, so this tries again. */
  static void install(Path finished, Path file) throws IOException {
    for (int tries = 1; ; tries++) {
      try {
        tryToInstall(finished, file);
        return;
      } catch (FileSystemException isBusy) {
        if (tries == TRIES) {
          throw isBusy;
        }
        LockSupport.parkNanos(RETRY_NANOS);
      }
    }
  }

  private static void tryToInstall(Path finished, Path file) throws IOException {
    if (Files.exists(file)) {
      // Another JVM has been quicker, and may be loading it.
      if (Files.mismatch(finished, file) < 0) {
        file.toFile().setLastModified(NativeCache.CHECKED);
        return;
      }
      // A DLL that is loaded can still be renamed.
      Path aside =
          file.resolveSibling("old-" + Long.toHexString(System.nanoTime()) + NativeCache.PARTIAL);
      Files.move(file, aside);
      if (!aside.toFile().delete()) {
        // It then looks long abandoned, so a later program removes it.
        aside.toFile().setLastModified(NativeCache.CHECKED / 2);
      }
    }
    Files.move(finished, file);
  }

  /** A symbolic link needs a privilege, and the loader knows a hard one only by its first name. */
  static void copy(Path name, Path file) throws IOException {
    if (!Files.exists(name)) {
      Unpacker.write(name, out -> Files.copy(file, out));
    }
  }
}
