package org.sunda.internal.linux;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.sunda.internal.memory.Backends;
import org.sunda.internal.memory.Native;
import org.sunda.internal.platform.OpenFiles;
import org.sunda.internal.platform.OperatingSystem;
import org.sunda.internal.platform.Processors;
import org.sunda.internal.platform.ThreadStatus;

/** Linux with glibc, on any processor. What each program needs to start is in this class itself. */
public final class Linux implements OperatingSystem {
  private static final String ONLY_OWNER = "rwx------";
  private static final int WRITABLE_BY_OTHERS = 0022;

  public Linux() {}

  @Override
  public String libraryPrefix() {
    return "lib";
  }

  @Override
  public String librarySuffix() {
    return ".so";
  }

  @Override
  public String programSuffix() {
    return "";
  }

  @Override
  public String libraryPathVariable() {
    return "LD_LIBRARY_PATH";
  }

  @Override
  public Charset pathCharset() {
    return Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"));
  }

  @Override
  public int longBytes() {
    return Long.BYTES;
  }

  @Override
  public int wideCharBytes() {
    return Integer.BYTES;
  }

  @Override
  public List<Path> cachePlaces() {
    String xdg = System.getenv("XDG_CACHE_HOME");
    Path caches =
        xdg == null || xdg.isEmpty()
            ? Path.of(System.getProperty("user.home"), ".cache")
            : Path.of(xdg);
    Path temporary =
        Path.of(System.getProperty("java.io.tmpdir"), "sunda-" + System.getProperty("user.name"));
    return caches.isAbsolute()
        ? List.of(caches.resolve("sunda").resolve("native"), temporary)
        : List.of(temporary);
  }

  @Override
  public boolean canJvmLoadFrom(Path folder) {
    return true;
  }

  @Override
  public String userId() throws IOException {
    return Integer.toString(uid());
  }

  private static int uid() throws IOException {
    try {
      return (int) Files.getAttribute(Path.of("/proc/self"), "unix:uid");
    } catch (IOException noProc) {
      Path mine = Files.createTempFile("sunda", null);
      try {
        return (int) Files.getAttribute(mine, "unix:uid");
      } finally {
        Files.delete(mine);
      }
    }
  }

  @Override
  public void createPrivate(Path folder) throws IOException {
    Files.createDirectories(
        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(ONLY_OWNER)));
  }

  @Override
  public boolean isPrivate(Path folder) throws IOException {
    Map<String, Object> status = Files.readAttributes(folder, "unix:uid,mode");
    return (int) status.get("uid") == uid() && ((int) status.get("mode") & WRITABLE_BY_OTHERS) == 0;
  }

  @Override
  public void install(Path finished, Path file) throws IOException {
    Files.setPosixFilePermissions(finished, PosixFilePermissions.fromString(ONLY_OWNER));
    Files.move(finished, file, StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void link(Path name, Path file) throws IOException {
    try {
      Files.createSymbolicLink(name, file);
    } catch (FileAlreadyExistsException expected) {
      // An earlier or concurrent run made the same link.
    }
  }

  @Override
  public long load(Class<?> anchor, Path library, String symbol) {
    try {
      return Backends.load(library, symbol);
    } catch (UnsatisfiedLinkError failure) {
      return StackCopies.loadInstead(anchor, library, symbol, failure);
    }
  }

  @Override
  public boolean importsByFileName() {
    return false;
  }

  @Override
  public byte[] nameToImport(Path library, long address) {
    // A copy may have been loaded in its place.
    return DynamicLoader.pathAround(address);
  }

  @Override
  public String adviseOn(UnsatisfiedLinkError failure, Path library) {
    return LoaderAdvice.of(failure, library);
  }

  @Override
  public boolean searchesBesideLibraries() {
    return true;
  }

  @Override
  public boolean loadGlobally(String library) {
    return DynamicLoader.loadGlobally(library);
  }

  @Override
  public long findGlobal(String symbol) {
    return Native.BACKEND.findInLibc(symbol);
  }

  @Override
  public long residentBytes() {
    return PhysicalMemory.resident();
  }

  @Override
  public long totalBytes() {
    return PhysicalMemory.total();
  }

  @Override
  public long availableBytes() {
    return PhysicalMemory.available();
  }

  @Override
  public long memoryLimit() {
    return ControlGroups.memoryLimit();
  }

  @Override
  public boolean trimMalloc() {
    return Malloc.trim();
  }

  @Override
  public long idleMallocBytes() {
    return Malloc.idleBytes();
  }

  @Override
  public boolean marksFreedBlocks() {
    return true;
  }

  @Override
  public boolean isInLibrary(long address) {
    return DynamicLoader.hasLoaded(address);
  }

  @Override
  public List<OpenFiles> openFiles() {
    return List.of(new FileDescriptors());
  }

  @Override
  public Processors processors() {
    return CpuTopology.count();
  }

  @Override
  public long steadyNanos() {
    // Both this and C++ read CLOCK_MONOTONIC.
    return System.nanoTime();
  }

  @Override
  public long currentThread() {
    // The spare argument lets this share a method handle that is nearly always made already.
    return Native.call(Posix.PTHREAD_SELF.address(), 0);
  }

  @Override
  public ThreadStatus statusOfCurrentThread() {
    return TaskStatus.ofCurrentThread();
  }

  @Override
  public void sleep(long micros) {
    Native.call(Posix.USLEEP.address(), micros);
  }

  @Override
  public void pause(long nanos) {
    LockSupport.parkNanos(nanos);
  }
}
