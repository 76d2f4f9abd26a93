package org.sunda.internal.bridge;

import java.nio.file.Path;
import java.util.List;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.platform.Host;
import org.sunda.internal.platform.NativeCache;
import org.sunda.internal.protocol.NativeRuntime;
import org.sunda.internal.protocol.Protocol;
import org.sunda.internal.protocol.RuntimeFunctionsStruct;
import org.sunda.internal.protocol.TableStruct;

/** Loads a binding's native library, and refuses one that does not match. */
public final class NativeLibraries {
  private static final String TABLE = "sunda_table";

  private NativeLibraries() {}

  /** Returns the library's {@link TableStruct}, once it has its way to libsunda_rt. */
  public static long open(
      Class<?> anchor, String name, int version, long fingerprint, String[] platforms) {
    if (version > Protocol.INTERFACE_VERSION) {
      throw new UnsatisfiedLinkError(anchor.getPackageName() + NativeCache.TOO_NEW);
    }
    if (version < Protocol.INTERFACE_VERSION) {
      throw new UnsatisfiedLinkError(
          anchor.getPackageName()
              + " was made by an older Sunda than this runtime. Run `sunda build` again.");
    }
    String file = System.mapLibraryName(name);
    long table = Host.SYSTEM.load(anchor, unpack(anchor, file, List.of(platforms)), TABLE);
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

  private static Path unpack(Class<?> anchor, String file, List<String> platforms) {
    String platform = Host.platform();
    if (!platforms.contains(platform)) {
      throw new UnsatisfiedLinkError(
          (anchor.getPackageName() + " has no native library for " + platform)
              + (". It was built for " + String.join(", ", platforms))
              + ". Run it on one of those, or give `sunda build` another --target.");
    }
    Path library = NativeCache.unpackBinding(anchor, platform + "/" + file);
    if (library == null) {
      throw new UnsatisfiedLinkError(
          (anchor.getPackageName() + " was built for " + String.join(", ", platforms))
              + (", but " + platform + "/" + file + " is not on the class path")
              + (". Add the jar that holds it: in Maven, the one with the classifier " + platform)
              + ".");
    }
    return library;
  }
}
