package org.sunda.internal.platform;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;

/**
 * All that the runtime does differently from one system to another. {@link Host#SYSTEM} is the one
 * instance.
 *
 * <p>Names, types and files need only Java, so they can serve to unpack libsunda_rt. The rest may
 * call the system's own functions.
 */
public interface OperatingSystem {
  // Names and types.

  /** Returns what comes before a shared library's name in that of its file. */
  String libraryPrefix();

  String librarySuffix();

  String programSuffix();

  /** Returns the environment variable that lists the folders of shared libraries. */
  String libraryPathVariable();

  /** Returns the encoding in which libsunda_rt takes a path. */
  Charset pathCharset();

  /** Returns the size of C's {@code long}. */
  int longBytes();

  /** Returns the size of C's {@code wchar_t}. */
  int wideCharBytes();

  // Files.

  /** Returns the folders that the cache may be in, best first. There is at least one. */
  List<Path> cachePlaces();

  /** Whether {@code System.load} can open what is in this folder. */
  boolean canJvmLoadFrom(Path folder);

  /** Returns what tells this user from others, in a form that suits a file's name. */
  String userId() throws IOException;

  /** Makes a folder, and any missing above it, for this user alone. */
  void createPrivate(Path folder) throws IOException;

  /** Whether only this user, and the system's administrators, can change what is in a folder. */
  boolean isPrivate(Path folder) throws IOException;

  /** Gives a finished file its real name, in place of any that has it, even one that is in use. */
  void install(Path finished, Path file) throws IOException;

  /** Gives a file another name, or makes a copy. It does nothing if that name is taken. */
  void link(Path name, Path file) throws IOException;

  // Libraries.

  /**
   * Loads a binding's library and what it needs, and returns the address of one of its symbols.
   *
   * @param anchor the class that the jar has the library beside
   * @throws UnsatisfiedLinkError with the cause and the fix
   */
  long load(Class<?> anchor, Path library, String symbol);

  /** Whether a library finds a loaded one by its file's name alone, and not by its whole path. */
  boolean importsByFileName();

  /** Returns the name by which another library gets just this one, which holds {@code address}. */
  byte[] nameToImport(Path library, long address);

  /** Says what to do about a library that the system's loader has refused. */
  String adviseOn(UnsatisfiedLinkError failure, Path library);

  /** Whether a library that {@code System.load} opens can find those it needs in its own folder. */
  boolean searchesBesideLibraries();

  /** Loads a library so that all later ones see it, and returns whether it could. */
  boolean loadGlobally(String library);

  /** Returns a symbol of the C library, the system or the JVM, or zero. */
  long findGlobal(String symbol);

  // Memory. A size is in bytes, and zero if it cannot be read.

  /** Returns the memory that this process takes from others, without the files that it maps. */
  long residentBytes();

  long totalBytes();

  long availableBytes();

  /** Returns what this process can have: its container's limit, or else all of the machine's. */
  long memoryLimit();

  /** Has malloc give free memory back, and returns whether there may have been any. */
  boolean trimMalloc();

  /** Returns the size of the free blocks that malloc keeps, if it tells. This is not quick. */
  long idleMallocBytes();

  /** Whether a small block that is freed stays readable for a while, with its start overwritten. */
  boolean marksFreedBlocks();

  /** Whether the address is in the program or a library, and not on the heap or a stack. */
  boolean isInLibrary(long address);

  /** Returns a new count of each kind that can run out. */
  List<OpenFiles> openFiles();

  // Time and threads.

  /** Counts those of the whole machine, whatever share of them this process may use. */
  Processors processors();

  /** Returns what libstdc++'s {@code steady_clock} would. */
  long steadyNanos();

  /** Returns the number by which libsunda_rt knows the system's thread that is running this. */
  long currentThread();

  ThreadStatus statusOfCurrentThread();

  /** Sleeps in C. Java's ways would unmount a virtual thread, and strand its thread-locals. */
  void sleep(long micros);

  /** Like {@code LockSupport.parkNanos}, for far less than a tick of the system's clock. */
  void pause(long nanos);
}
