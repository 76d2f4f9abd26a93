package org.bytedeco.javacpp;

import java.util.List;
import org.sunda.internal.platform.Host;

/**
 * An entry of {@code link} or {@code preload}. These are the files on Linux:
 *
 * <pre>
 * name            libname.so
 * name&#64;.3         libname.so.3, libname.3.so or libname.so
 * :file           that file; whatever is before the colon is for the linker
 * name#other      the file of name, which others know as other
 * name#           nothing to load; but name## is name
 * name!           its symbols are global
 * </pre>
 *
 * @param key what it is known as once loaded
 * @param files the names to look for, best first; none if there is nothing to load
 * @param alias the file name by which other libraries ask for it, or null if that is its own
 */
record LibraryName(String key, List<String> files, String alias, boolean isGlobal) {
  /** Goes by the prefix and suffix that the settings give, or else by this system's. */
  static LibraryName parse(String entry, ClassProperties settings) {
    String suffix = settings == null ? null : settings.getProperty("platform.library.suffix");
    return suffix == null
        ? parse(entry, Host.SYSTEM.libraryPrefix(), Host.SYSTEM.librarySuffix())
        : parse(entry, settings.getProperty("platform.library.prefix", ""), suffix);
  }

  private static LibraryName parse(String entry, String prefix, String suffix) {
    boolean isExact = entry.contains(":");
    String text = entry.substring(entry.indexOf(':') + 1).strip();
    boolean isGlobal = text.endsWith("!");
    text = text.replaceFirst("(##)?!?$", "");
    if (text.isEmpty() || text.endsWith("#")) {
      return new LibraryName(text, List.of(), null, false);
    }
    int hash = text.indexOf('#');
    String own = hash < 0 ? text : text.substring(0, hash);
    String key = text.substring(hash + 1);
    String alias = key.equals(own) ? null : filesOf(key, isExact, prefix, suffix).get(0);
    return new LibraryName(key, filesOf(own, isExact, prefix, suffix), alias, isGlobal);
  }

  private static List<String> filesOf(String text, boolean isExact, String prefix, String suffix) {
    int at = text.indexOf('@');
    if (at < 0) {
      return List.of(isExact ? text : prefix + text + suffix);
    }
    String name = text.substring(0, at);
    String version = text.substring(at + 1);
    return isExact
        ? List.of(name + version, name)
        : List.of(
            prefix + name + suffix + version,
            prefix + name + version + suffix,
            prefix + name + suffix);
  }
}
