package org.sunda.internal.windows;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.sunda.internal.memory.Backends;
import org.sunda.internal.memory.Native;
import org.sunda.internal.platform.OpenFiles;
import org.sunda.internal.platform.OperatingSystem;
import org.sunda.internal.platform.Processors;
import org.sunda.internal.platform.ThreadStatus;

/** Windows 10 and later on x86-64, with the Universal C Runtime. */
public final class Windows implements OperatingSystem {
  private static final long NANOS_PER_MICRO = 1000;
  private static final long TICKS_PER_MICRO = 10;
  private static final long MICROS_FROM_1601_TO_1970 = 11_644_473_600_000_000L;

  public Windows() {}

  @Override
  public String libraryPrefix() {
    return "";
  }

  @Override
  public String librarySuffix() {
    return ".dll";
  }

  @Override
  public String programSuffix() {
    return ".exe";
  }

  @Override
  public String libraryPathVariable() {
    return "PATH";
  }

  @Override
  public Charset pathCharset() {
    return StandardCharsets.UTF_8;
  }

  @Override
  public int longBytes() {
    return Integer.BYTES;
  }

  @Override
  public int wideCharBytes() {
    return Character.BYTES;
  }

  @Override
  public List<Path> cachePlaces() {
    return CacheFiles.places(this);
  }

  @Override
  public boolean canJvmLoadFrom(Path folder) {
    // It passes the path in the system's code page.
    Charset codePage = Charset.forName(System.getProperty("sun.jnu.encoding", "US-ASCII"));
    return codePage.newEncoder().canEncode(folder.toAbsolutePath().toString());
  }

  @Override
  public String userId() {
    return CacheFiles.userId();
  }

  @Override
  public void createPrivate(Path folder) throws IOException {
    AccessLists.createPrivate(folder);
  }

  @Override
  public boolean isPrivate(Path folder) throws IOException {
    return AccessLists.isPrivate(folder);
  }

  @Override
  public void install(Path finished, Path file) throws IOException {
    CacheFiles.install(finished, file);
  }

  @Override
  public void link(Path name, Path file) throws IOException {
    CacheFiles.copy(name, file);
  }

  @Override
  public long load(Class<?> anchor, Path library, String symbol) {
    return Dlls.load(anchor, library, symbol);
  }

  @Override
  public boolean importsByFileName() {
    return true;
  }

  @Override
  public byte[] nameToImport(Path library, long address) {
    return library.getFileName().toString().getBytes(StandardCharsets.US_ASCII);
  }

  @Override
  public String adviseOn(UnsatisfiedLinkError failure, Path library) {
    return Dlls.adviseOn(failure);
  }

  @Override
  public boolean searchesBesideLibraries() {
    return false;
  }

  @Override
  public boolean loadGlobally(String library) {
    return Win32.LOAD_LIBRARY.callWith(library.replace('/', '\\')) != 0;
  }

  @Override
  public long findGlobal(String symbol) {
    return Backends.findGlobal(symbol);
  }

  @Override
  public long residentBytes() {
    return VirtualMemory.committed();
  }

  @Override
  public long totalBytes() {
    return VirtualMemory.total();
  }

  @Override
  public long availableBytes() {
    return VirtualMemory.available();
  }

  @Override
  public long memoryLimit() {
    return VirtualMemory.limit();
  }

  @Override
  public boolean trimMalloc() {
    return VirtualMemory.trimHeaps();
  }

  @Override
  public long idleMallocBytes() {
    // Only a walk under the heap's lock would tell. Without a figure, the governor trims sooner.
    return 0;
  }

  @Override
  public boolean marksFreedBlocks() {
    return false;
  }

  @Override
  public boolean isInLibrary(long address) {
    return VirtualMemory.isInImage(address);
  }

  @Override
  public List<OpenFiles> openFiles() {
    return List.of(new CrtDescriptors(), new Handles());
  }

  @Override
  public Processors processors() {
    return ProcessorRecords.count();
  }

  @Override
  public long steadyNanos() {
    // MinGW's libstdc++ gives the time of day, in whole microseconds.
    try (Struct time = Struct.of(Long.BYTES)) {
      Native.call(Win32.GET_SYSTEM_TIME_PRECISE.address(), time.address());
      return (time.longAt(0) / TICKS_PER_MICRO - MICROS_FROM_1601_TO_1970) * NANOS_PER_MICRO;
    }
  }

  @Override
  public long currentThread() {
    return SystemThread.currentId();
  }

  @Override
  public ThreadStatus statusOfCurrentThread() {
    return SystemThread.current();
  }

  @Override
  public void sleep(long micros) {
    SystemThread.sleep(micros * NANOS_PER_MICRO);
  }

  @Override
  public void pause(long nanos) {
    SystemThread.sleep(nanos);
  }
}
