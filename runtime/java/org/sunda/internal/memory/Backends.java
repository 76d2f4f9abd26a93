package org.sunda.internal.memory;

import java.nio.file.Path;
import org.sunda.internal.backend.Backend;
import org.sunda.internal.jni.JniBackend;
import org.sunda.internal.jni.Natives;
import org.sunda.internal.jni.RuntimeLibrary;

/**
 * Chooses the back end, and loads libraries, which both do through JNI. No other class names one.
 */
public final class Backends {
  private static final String PROPERTY = "org.sunda.backend";
  // Only JDK 25 and later see it, in the jar's META-INF/versions.
  private static final String FFM = "org.sunda.internal.ffm.FfmBackend";

  private Backends() {}

  /**
   * Loads a library, and returns the address of a symbol that it must have.
   *
   * @throws UnsatisfiedLinkError with the system loader's own words
   */
  public static long load(Path library, String symbol) {
    return RuntimeLibrary.open(library, symbol);
  }

  /** Like {@link #load}, for libsunda_rt. */
  public static long loadRuntime(String symbol) {
    return load(RuntimeLibrary.connect(), symbol);
  }

  /** Returns a symbol that libsunda_rt finds with no library's name, or zero. */
  public static long findGlobal(String symbol) {
    return RuntimeLibrary.findGlobal(symbol);
  }

  /** Returns a JNI global reference, which native code can use as a {@code jobject}. */
  public static long newGlobalReference(Object object) {
    RuntimeLibrary.connect();
    return Natives.newGlobalReference(object);
  }

  public static Object referentOf(long reference) {
    RuntimeLibrary.connect();
    return Natives.referentOf(reference);
  }

  public static void deleteGlobalReference(long reference) {
    RuntimeLibrary.connect();
    Natives.deleteGlobalReference(reference);
  }

  static Backend choose() {
    String wanted = System.getProperty(PROPERTY, "");
    if (!wanted.isEmpty() && !wanted.equals("jni") && !wanted.equals("ffm")) {
      throw new UnsatisfiedLinkError(
          "-D" + PROPERTY + "=" + wanted + " names no back end. Use jni or ffm, or leave it out.");
    }
    Backend ffm = wanted.equals("jni") ? null : findFfm();
    if (ffm == null && wanted.equals("ffm")) {
      throw new UnsatisfiedLinkError(
          "-D"
              + PROPERTY
              + "=ffm needs JDK 25, and a jar whose manifest says Multi-Release: true. Leave it"
              + " out to use JNI.");
    }
    if (ffm == null && ModuleLayer.boot().findModule("jdk.unsupported").isEmpty()) {
      throw new UnsatisfiedLinkError(
          "Before JDK 25, Sunda needs the module jdk.unsupported. Add it to this trimmed JDK.");
    }
    return ffm != null ? ffm : new JniBackend();
  }

  private static Backend findFfm() {
    try {
      return (Backend) Class.forName(FFM).getConstructor().newInstance();
    } catch (ClassNotFoundException | UnsupportedClassVersionError isOlderJdk) {
      return null;
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }
}
