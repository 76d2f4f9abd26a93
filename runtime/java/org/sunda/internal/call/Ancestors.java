package org.sunda.internal.call;

import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.sunda.internal.platform.BuildNotes;
import org.sunda.internal.platform.Log;

/** Loads the bindings that one builds on, and refuses another build of any of them. */
final class Ancestors {
  /** Each one's package and identity, after those that it builds on in turn. */
  private static final String INHERITS = "inherits.txt";

  private static final String IDENTITY = "identity.txt";

  /** The variables that a library defines, on a system whose loader cannot merge two copies. */
  private static final String VARIABLES = "variables.txt";

  private static final String INTERNAL = ".internal";

  private Ancestors() {}

  /** Returns their libraries in that order, by their identities. */
  static Map<String, Library> load(Class<?> heir) {
    Map<String, Library> libraries = new LinkedHashMap<>();
    for (String line : notesOf(heir, INHERITS)) {
      String[] fields = line.split("\t");
      libraries.put(fields[1], load(heir, fields[0], fields[1]));
    }
    return libraries;
  }

  private static Library load(Class<?> heir, String name, String identity) {
    String needs = packageOf(heir) + " builds on the binding " + name;
    try {
      Class<?> anchor = Class.forName(name + INTERNAL + ".Natives$", true, heir.getClassLoader());
      if (!notesOf(anchor, IDENTITY).equals(List.of(identity))) {
        throw new UnsatisfiedLinkError(
            (needs + ", but on another build of it than the class path has. Build ")
                + (packageOf(heir) + " again on that one, or use the jar that it came with."));
      }
      return (Library) anchor.getField("LIB$").get(null);
    } catch (ReflectiveOperationException e) {
      UnsatisfiedLinkError error =
          new UnsatisfiedLinkError(needs + ", which is not on the class path. Add its jar.");
      error.initCause(e);
      throw error;
    }
  }

  /** No build sees two bindings that only have an ancestor in common, so this is found out here. */
  static void warnOfTwoCopies(Library heir, List<Library> relatives) {
    Set<String> own = new HashSet<>(notesOf(heir.anchor(), VARIABLES));
    for (Library other : own.isEmpty() ? List.<Library>of() : relatives) {
      if (other != heir) {
        notesOf(other.anchor(), VARIABLES).stream()
            .filter(own::contains)
            .findFirst()
            .ifPresent(variable -> warnOfCopy(variable, heir, other));
      }
    }
  }

  private static void warnOfCopy(String variable, Library heir, Library other) {
    Log.warn(
        ("The bindings " + packageOf(other.anchor()) + " and " + packageOf(heir.anchor()))
            + (" each have their own copy of " + variable)
            + ". To have one copy, build either with --inherit for the other.",
        null);
  }

  private static String packageOf(Class<?> anchor) {
    String name = anchor.getPackageName();
    return name.substring(0, name.length() - INTERNAL.length());
  }

  private static List<String> notesOf(Class<?> anchor, String file) {
    try {
      return BuildNotes.read(anchor, file);
    } catch (IOException e) {
      throw new UnsatisfiedLinkError(
          "Cannot read the " + file + " of " + packageOf(anchor) + ": " + e);
    }
  }
}
