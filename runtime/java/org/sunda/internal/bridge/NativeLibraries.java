package org.sunda.internal.bridge;

import java.io.IOException;
import java.nio.file.Path;
import org.sunda.internal.memory.Backends;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.platform.Host;
import org.sunda.internal.platform.LoaderAdvice;
import org.sunda.internal.platform.NativeCache;
import org.sunda.internal.platform.StackCopies;
import org.sunda.internal.protocol.NativeRuntime;
import org.sunda.internal.protocol.Protocol;
import org.sunda.internal.protocol.RuntimeFunctionsStruct;
import org.sunda.internal.protocol.TableStruct;

/** Loads a binding's native library, and refuses one that does not match. */
public final class NativeLibraries {
  private static final String TABLE = "sunda_table";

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
    long table = load(anchor, NativeCache.unpack(anchor, Host.platform() + "/" + file));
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

  private static long load(Class<?> anchor, Path library) {
    UnsatisfiedLinkError failure;
    try {
      return Backends.load(library, TABLE);
    } catch (UnsatisfiedLinkError e) {
      failure = e;
    }
    try {
      Path copy = StackCopies.of(anchor, library);
      if (copy != null) {
        return Backends.load(copy, TABLE);
      }
    } catch (UnsatisfiedLinkError e) {
      failure = e;
    } catch (IOException e) {
      throw new UnsatisfiedLinkError(failure.getMessage() + ". " + LoaderAdvice.ofCopying(e));
    }
    throw new UnsatisfiedLinkError(failure.getMessage() + ". " + LoaderAdvice.of(failure, library));
  }
}
