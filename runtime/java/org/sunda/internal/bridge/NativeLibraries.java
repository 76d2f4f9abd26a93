package org.sunda.internal.bridge;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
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

  /** Each one's file, by its table. */
  private static final Map<Long, Path> FILES = new ConcurrentHashMap<>();

  private NativeLibraries() {}

  /**
   * Returns the library's {@link TableStruct}, once it has its way to libsunda_rt.
   *
   * @param inherited the tables of the bindings that it builds on, by their identities
   */
  public static long open(
      Class<?> anchor,
      String name,
      int version,
      long fingerprint,
      String[] platforms,
      Map<String, Long> inherited) {
    if (version > Protocol.INTERFACE_VERSION) {
      throw new UnsatisfiedLinkError(anchor.getPackageName() + NativeCache.TOO_NEW);
    }
    if (version < Protocol.INTERFACE_VERSION) {
      throw new UnsatisfiedLinkError(
          anchor.getPackageName()
              + " was made by an older Sunda than this runtime. Run `sunda build` again.");
    }
    String file = System.mapLibraryName(name);
    Path library = unpack(anchor, file, List.of(platforms));
    if (!inherited.isEmpty()) {
      library = Imports.pointAt(library, namesToImport(inherited));
    }
    long table = Host.SYSTEM.load(anchor, library, TABLE);
    FILES.put(table, library);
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

  private static Map<String, byte[]> namesToImport(Map<String, Long> tables) {
    Map<String, byte[]> names = new TreeMap<>();
    tables.forEach(
        (identity, table) ->
            names.put(identity, Host.SYSTEM.nameToImport(FILES.get(table), table)));
    return names;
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
