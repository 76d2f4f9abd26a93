package org.bytedeco.javacpp;

import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import org.sunda.internal.platform.Lists;

/**
 * Tells the classes of a preset that Sunda has built, such as a helper that was compiled apart.
 * They have JavaCPP's annotations and call {@code Loader.load()}, but have no JNI library.
 */
final class SundaBindings {
  /** The generated class that loads a binding's library, from the binding's package. */
  private static final String ANCHOR = "internal/Natives$";

  private SundaBindings() {}

  /** Returns the anchor of the class's binding, initialised; or null if JavaCPP built the class. */
  static Class<?> anchorFor(Class<?> type, ClassProperties settings) {
    for (String folder : foldersOf(settings)) {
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

  /** A preset's binding is in its target, or beside that if it is a class. */
  private static List<String> foldersOf(ClassProperties settings) {
    if (settings.get("target").isEmpty()) {
      return List.of();
    }
    String target = Lists.last(settings.get("target"));
    String path = "/" + target.replace('.', '/');
    return settings.get("global").contains(target)
        ? List.of(path + "/", path.substring(0, path.lastIndexOf('/') + 1))
        : List.of(path + "/");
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
