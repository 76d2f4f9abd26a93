package org.sunda.internal.bridge;

import java.nio.file.Path;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;
import org.sunda.internal.platform.Host;
import org.sunda.internal.platform.NativeCache;
import org.sunda.internal.protocol.NativeRuntime;
import org.sunda.internal.protocol.Protocol;
import org.sunda.internal.protocol.RuntimeFunctionsStruct;
import org.sunda.internal.protocol.TableStruct;

/** Loads a binding's native library, and refuses one that does not match. */
public final class NativeLibraries {
  private NativeLibraries() {}

  /** Returns the library's {@link TableStruct}, once it has its way to libsunda_rt. */
  public static long open(Class<?> anchor, String file, int version, long fingerprint) {
    if (version > Protocol.INTERFACE_VERSION) {
      throw new UnsatisfiedLinkError(anchor.getPackageName() + NativeCache.TOO_NEW);
    }
    if (version < Protocol.INTERFACE_VERSION) {
      throw new UnsatisfiedLinkError(
          anchor.getPackageName()
              + " was made by an older Sunda than this runtime. Run `sunda build` again.");
    }
    Path path = NativeCache.unpack(anchor, Host.platform() + "/" + file);
    long table;
    try {
      table = Native.BACKEND.load(path, "sunda_table");
    } catch (UnsatisfiedLinkError e) {
      throw new UnsatisfiedLinkError(e.getMessage() + ". " + adviceFor(e.getMessage(), path));
    }
    if (TableStruct.fingerprint(table) != fingerprint) {
      throw new UnsatisfiedLinkError(
          file
              + " does not come from the same build as the classes of "
              + anchor.getPackageName()
              + ". Keep one version of this binding on the class path.");
    }
    Memory.copy(
        NativeRuntime.functions(), TableStruct.runtime(table), RuntimeFunctionsStruct.BYTES);
    Crashes.watch(table);
    Exit.prepare();
    return table;
  }

  private static String adviceFor(String cause, Path library) {
    if (cause.contains("version `GLIBC_")) {
      return "This system's C library is older than the one that the binding was built for. Build"
          + " the binding on the oldest system that must run it.";
    }
    boolean isOtherVersion = cause.contains("undefined symbol") || cause.contains("version `");
    if (isOtherVersion && NativeCache.isBundled(library)) {
      return "A process has only the first library of each name that it loads, and this one has"
          + " another version of one that the jar bundles. Start Java with LD_PRELOAD set to the"
          + " jar's copy, in "
          + library.getParent()
          + ".";
    }
    if (cause.contains("version `GLIBCXX_") || cause.contains("version `CXXABI_")) {
      return "That libstdc++ is too old for this binding. A process has only the first copy that"
          + " it loads, often the JVM's own: start Java with LD_PRELOAD set to a newer"
          + " libstdc++.so.6, such as the one that the C++ library came with.";
    }
    if (isOtherVersion) {
      return "A library is not the version that this binding was built with. Put that version"
          + " first on LD_LIBRARY_PATH, or build the binding again.";
    }
    if (cause.contains("failed to map segment")) {
      return "Its folder may be mounted noexec: set -Dorg.bytedeco.javacpp.cachedir to another.";
    }
    return "Install the library that it names, or put its folder on LD_LIBRARY_PATH.";
  }
}
