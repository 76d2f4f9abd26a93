package org.sunda.internal.windows;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.sunda.internal.memory.Backends;
import org.sunda.internal.platform.BuildNotes;
import org.sunda.internal.platform.NativeCache;

/**
 * Loads a binding's DLL. A DLL has no search path of its own, but it takes any that is loaded
 * already by the name that it imports. So those that it needs are loaded first.
 */
final class Dlls {
  /** Their names, dependencies first, each with its path at build time. A bundle has no list. */
  private static final String NEEDS = "needs.txt";

  /** What the JVM loads for itself under names that another library could have too. */
  private static final Set<String> JDKS_OWN =
      Set.of("jimage.dll", "management.dll", "net.dll", "nio.dll", "verify.dll", "zip.dll");

  // What ends libsunda_rt's message, for the codes of GetLastError that have advice.
  private static final String MOD_NOT_FOUND = "(error 126)";
  private static final String PROC_NOT_FOUND = "(error 127)";
  private static final String BAD_EXE_FORMAT = "(error 193)";
  private static final String DLL_INIT_FAILED = "(error 1114)";

  private Dlls() {}

  static long load(Class<?> anchor, Path library, String symbol) {
    if (!NativeCache.isBundled(library)) {
      for (String line : needsOf(anchor)) {
        String[] fields = line.split("\t", 2);
        String builtWith = fields.length > 1 ? fields[1] : "";
        if (Win32.GET_MODULE_HANDLE.callWith(fields[0]) == 0) {
          loadNeeded(anchor, fields[0], builtWith);
        } else if (!builtWith.isEmpty() && JDKS_OWN.contains(fields[0])) {
          throw new UnsatisfiedLinkError(
              (anchor.getPackageName() + " needs its own " + fields[0])
                  + ", but Windows would give it the JDK's. Build the binding with --bundle.");
        }
      }
    }
    try {
      return Backends.load(library, symbol);
    } catch (UnsatisfiedLinkError failure) {
      throw withAdvice(failure);
    }
  }

  private static List<String> needsOf(Class<?> anchor) {
    try {
      return BuildNotes.read(anchor, NEEDS);
    } catch (IOException e) {
      throw new UnsatisfiedLinkError(
          "Cannot read the " + NEEDS + " of " + anchor.getPackageName() + ": " + e);
    }
  }

  /** As Windows does, this goes on past a file of that name which is for another processor. */
  private static void loadNeeded(Class<?> anchor, String name, String builtWith) {
    UnsatisfiedLinkError first = null;
    for (File file : placesOf(name, builtWith)) {
      if (file.isFile()) {
        try {
          Backends.load(file.toPath().toAbsolutePath().normalize(), "");
          return;
        } catch (UnsatisfiedLinkError failure) {
          if (!failure.getMessage().endsWith(BAD_EXE_FORMAT)) {
            throw withAdvice(failure);
          }
          first = first == null ? failure : first;
        }
      }
    }
    if (first != null) {
      throw withAdvice(first);
    }
    throw new UnsatisfiedLinkError(
        (anchor.getPackageName() + " needs " + name + ", which is not on java.library.path or PATH")
            + (builtWith.isEmpty() ? "" : ", nor at " + builtWith)
            + ". Put its folder on PATH, or build the binding with --bundle.");
  }

  /** PATH is in {@code java.library.path} only until a program sets that. */
  private static Set<File> placesOf(String name, String builtWith) {
    Set<File> places = new LinkedHashSet<>();
    String path = System.getenv("PATH");
    String folders =
        System.getProperty("java.library.path", "")
            + File.pathSeparator
            + (path == null ? "" : path);
    for (String folder : folders.replace("\"", "").split(File.pathSeparator)) {
      if (!folder.isEmpty()) {
        places.add(new File(folder, name));
      }
    }
    if (!builtWith.isEmpty()) {
      places.add(new File(builtWith));
    }
    return places;
  }

  private static UnsatisfiedLinkError withAdvice(UnsatisfiedLinkError failure) {
    return new UnsatisfiedLinkError(failure.getMessage() + ". " + adviseOn(failure));
  }

  static String adviseOn(UnsatisfiedLinkError failure) {
    String cause = failure.getMessage();
    if (cause.endsWith(MOD_NOT_FOUND)) {
      return "It imports a DLL that is missing, and that was not needed when the binding was built."
          + " Put the version that the binding was built with first on PATH, or build with"
          + " --bundle.";
    }
    if (cause.endsWith(PROC_NOT_FOUND)) {
      return "A DLL is not the version that this binding was built with. Put that version first on"
          + " PATH, or build the binding again with --bundle.";
    }
    if (cause.endsWith(BAD_EXE_FORMAT)) {
      return "It is no DLL for this processor. Put the folder of one that is first on PATH.";
    }
    if (cause.endsWith(DLL_INIT_FAILED)) {
      return "Its start-up code, such as the constructor of a global, has failed.";
    }
    return "If a policy or a virus scanner forbids DLLs in that folder, set"
        + " -Dorg.bytedeco.javacpp.cachedir to another.";
  }
}
