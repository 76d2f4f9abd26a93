package org.bytedeco.javacpp;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bytedeco.javacpp.presets.javacpp;
import org.sunda.internal.platform.Lists;

/**
 * Tells the classes that Sunda has built from JavaCPP's input. They still have its annotations and
 * call {@code Loader.load()}, but have no JNI library.
 */
final class SundaBindings {
  /** The generated class that loads a binding's library, from the binding's package. */
  private static final String ANCHOR = "internal/Natives$";

  private SundaBindings() {}

  /** Returns the anchor of the class's binding, initialised; or null if JavaCPP built the class. */
  static Class<?> anchorFor(Class<?> type, ClassProperties settings) {
    for (String folder : foldersOf(type, settings)) {
      if (Resources.at(type, folder + ANCHOR + ".class") != null && !hasNativeMethods(type)) {
        String name = (folder + ANCHOR).substring(1).replace('/', '.');
        try {
          return Class.forName(name, true, type.getClassLoader());
        } catch (ClassNotFoundException e) {
          throw new IllegalStateException(name + " is on the class path, but cannot be read", e);
        }
      }
    }
    return null;
  }

  /** A preset's binding is in its target, which may be a class. Any other is around its classes. */
  private static List<String> foldersOf(Class<?> type, ClassProperties settings) {
    List<String> targets = new ArrayList<>(settings.get("target"));
    targets.remove(javacpp.class.getName());
    if (targets.isEmpty()) {
      return Resources.foldersFrom(type);
    }
    String target = "/" + Lists.last(targets).replace('.', '/');
    List<String> folders = new ArrayList<>(List.of("/" + Resources.folderOf(type), target + "/"));
    if (settings.get("global").contains(Lists.last(targets))) {
      folders.add(target.substring(0, target.lastIndexOf('/') + 1));
    }
    return folders;
  }

  /** Whether JNI code has to serve the class, or one that is in it or around it. */
  static boolean hasNativeMethods(Class<?> type) {
    return hasNativeMethodsWithin(PresetReader.enclosing(type));
  }

  private static boolean hasNativeMethodsWithin(Class<?> type) {
    return declaresNativeMethods(type)
        || Arrays.stream(type.getDeclaredClasses()).anyMatch(SundaBindings::hasNativeMethodsWithin);
  }

  private static boolean declaresNativeMethods(Class<?> type) {
    return Arrays.stream(type.getDeclaredMethods())
        .anyMatch(method -> Modifier.isNative(method.getModifiers()));
  }
}
