package org.sunda.internal.platform;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;

/**
 * Shared locks on the folders of the cache that this process needs for as long as it lives. The
 * system lets go of them however it ends.
 *
 * <p>Closing any descriptor of a file drops all of a process's locks on it. So a file that this
 * runtime or another in the JVM has locked is closed only to clear the cache.
 */
final class CacheHolds {
  static final String FILE = ".in-use";

  private static final Map<Path, FileChannel> HELD = new HashMap<>();

  private CacheHolds() {}

  static synchronized void take(Path folder) {
    if (HELD.containsKey(folder)) {
      return;
    }
    try {
      NativeCache.createPrivate(folder);
      FileChannel channel =
          FileChannel.open(
              folder.resolve(FILE),
              StandardOpenOption.CREATE,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE);
      HELD.put(folder, channel);
      channel.tryLock(0, Long.MAX_VALUE, true);
    } catch (IOException | OverlappingFileLockException ignored) {
      // Nothing is pruned from a cache that cannot be written or locked.
    }
  }

  static synchronized void release(Path folder) throws IOException {
    FileChannel channel = HELD.remove(folder);
    if (channel != null) {
      channel.close();
    }
  }

  /** Whether any process holds the folder, or may do. */
  static synchronized boolean isHeld(Path folder) {
    if (HELD.containsKey(folder)) {
      return true;
    }
    if (!Files.exists(folder.resolve(FILE))) {
      return false;
    }
    try {
      FileChannel channel = FileChannel.open(folder.resolve(FILE), StandardOpenOption.WRITE);
      try {
        boolean isFree = channel.tryLock() != null;
        channel.close();
        return !isFree;
      } catch (OverlappingFileLockException byAnotherRuntime) {
        HELD.put(folder, channel);
        return true;
      }
    } catch (IOException cannotTell) {
      return true;
    }
  }
}
