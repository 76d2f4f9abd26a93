package org.sunda.internal.platform;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;

/**
 * Removes the folders of the cache that have gone unused for a week, or for a day if newer ones
 * take 2 GB. Each build of a binding adds one.
 *
 * <p>An old folder is stamped as used, or removed, only under the cache's lock. It is removed by a
 * rename, so a process finds it either whole and safe from pruning, or gone.
 */
final class CachePruner {
  private static final long DAY_MILLIS = 24 * 60 * 60 * 1000;
  private static final long WEEK_MILLIS = 7 * DAY_MILLIS;
  private static final long USUAL_BYTES = 2L << 30;
  private static final String LOCK = ".pruning";
  private static final String PRUNED = ".pruned-";
  private static final int LOCK_TRIES = 500;
  private static final long LOCK_RETRY_NANOS = 10_000_000;

  private record Entry(File folder, long usedAt) implements Comparable<Entry> {
    @Override
    public int compareTo(Entry other) {
      return Long.compare(other.usedAt, usedAt);
    }
  }

  /** The cache may be a directory that has other things in it too. */
  private static final class Names {
    static final Pattern OF_FILE = Pattern.compile("\\d+-[0-9a-f]{1,8}");
    static final Pattern OF_SEVERAL =
        Pattern.compile("(" + Bundle.FOLDER_PREFIX + "|jni-)[0-9a-f-]{16,}");
  }

  private CachePruner() {}

  /** Marks {@code used}, which need not exist yet, as used now. Then prunes its neighbours. */
  static void stampAndPrune(Path used) {
    File cache = used.getParent().toFile();
    // A file's lock belongs to the whole process, whose runtimes share only interned strings.
    synchronized ("Sunda prunes its cache") {
      try (FileChannel lock =
          FileChannel.open(
              used.resolveSibling(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        boolean isLocked = acquire(lock);
        used.toFile().setLastModified(System.currentTimeMillis());
        if (isLocked) {
          setAside(cache);
        }
      } catch (IOException cannotLock) {
        used.toFile().setLastModified(System.currentTimeMillis());
      }
    }
    for (File file : entriesOf(cache)) {
      if (file.getName().startsWith(PRUNED)) {
        delete(file);
      }
    }
  }

  /** Does the work of {@link NativeCache#clear}. */
  static void clear(Path cache, Collection<Path> inUse) throws IOException {
    for (File entry : entriesOf(cache.toFile())) {
      Path path = entry.toPath();
      boolean isUnpacked =
          entry.isFile() ? entry.lastModified() == NativeCache.CHECKED : isOurs(entry);
      if (!isUnpacked || inUse.stream().anyMatch(file -> file.startsWith(path))) {
        continue;
      }
      // A bundle's libraries may open one another at any time.
      if (!entry.getName().startsWith(Bundle.FOLDER_PREFIX)) {
        CacheHolds.release(path);
      }
      if (!CacheHolds.isHeld(path)) {
        delete(entry);
      }
    }
  }

  /** A process that was suspended while it pruned must not keep this one from starting. */
  private static boolean acquire(FileChannel lock) throws IOException {
    for (int tries = 0; tries < LOCK_TRIES; tries++) {
      if (lock.tryLock() != null) {
        return true;
      }
      LockSupport.parkNanos(LOCK_RETRY_NANOS);
    }
    return false;
  }

  private static void setAside(File cache) {
    List<Entry> newestFirst = new ArrayList<>();
    for (File folder : entriesOf(cache)) {
      if (folder.isDirectory()) {
        newestFirst.add(new Entry(folder, folder.lastModified()));
      }
    }
    Collections.sort(newestFirst);
    long now = System.currentTimeMillis();
    if (newestFirst.isEmpty() || now - Lists.last(newestFirst).usedAt < DAY_MILLIS) {
      return;
    }
    long bytes = 0;
    for (Entry entry : newestFirst) {
      if (!isOurs(entry.folder)) {
        continue;
      }
      bytes += sizeOf(entry.folder);
      Path folder = entry.folder.toPath();
      long age = now - entry.folder.lastModified();
      if (age > (bytes > USUAL_BYTES ? DAY_MILLIS : WEEK_MILLIS) && !CacheHolds.isHeld(folder)) {
        Path aside = folder.resolveSibling(PRUNED + now + "-" + folder.getFileName());
        try {
          Files.move(folder, aside, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException isInUse) {
          // Windows keeps a folder while any library in it is loaded.
          continue;
        }
      }
    }
  }

  private static boolean isOurs(File folder) {
    String name = folder.getName();
    if (!Names.OF_FILE.matcher(name).matches()) {
      return Names.OF_SEVERAL.matcher(name).matches() && childrenOf(folder).length > 0;
    }
    // A name such as 2024-12 could be anyone's. Each file in one of ours has the size that it says.
    boolean hasCopy = false;
    for (File file : childrenOf(folder)) {
      boolean isCopy = file.isFile() && name.startsWith(file.length() + "-");
      boolean isPartial = file.getName().endsWith(NativeCache.PARTIAL);
      if (!isCopy && !isPartial && !file.getName().equals(CacheHolds.FILE)) {
        return false;
      }
      hasCopy |= isCopy || isPartial;
    }
    return hasCopy;
  }

  private static long sizeOf(File file) {
    long bytes = Files.isSymbolicLink(file.toPath()) ? 0 : file.length();
    for (File child : childrenOf(file)) {
      bytes += sizeOf(child);
    }
    return bytes;
  }

  private static void delete(File file) {
    for (File child : childrenOf(file)) {
      delete(child);
    }
    file.delete();
  }

  /** Nothing for a file or a link. */
  private static File[] childrenOf(File folder) {
    return Files.isSymbolicLink(folder.toPath()) ? new File[0] : entriesOf(folder);
  }

  private static File[] entriesOf(File folder) {
    File[] entries = folder.listFiles();
    return entries == null ? new File[0] : entries;
  }
}
