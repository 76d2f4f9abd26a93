package org.sunda.internal.call;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Which bindings build on which. An earlier one knows nothing of a later one's classes, yet its
 * functions may return and throw their objects. So each later one says here that it has been
 * loaded.
 */
final class Relatives {
  /** The generated class, beside the anchor, that registers the subclasses. It may not exist. */
  private static final String LIST_CLASS = ".Subclasses$";

  /** A binding that inherits, and all that it does, latest first. None keeps a class loader. */
  private record Line(List<WeakReference<Library>> references) {
    /** Returns none once the binding's classes have been unloaded. */
    List<Library> libraries() {
      List<Library> libraries = new ArrayList<>();
      references.forEach(each -> libraries.add(each.get()));
      return libraries.contains(null) ? List.of() : libraries;
    }
  }

  // In the order that they were loaded, so each is after those that it inherits.
  private static final List<Line> LINES = new CopyOnWriteArrayList<>();

  // The slot of each one's list of subclasses, by its table.
  private static final Map<Long, Integer> LISTS = new ConcurrentHashMap<>();

  private Relatives() {}

  static void add(Library heir, Collection<Library> ancestors) {
    List<WeakReference<Library>> references = new ArrayList<>();
    ancestors.forEach(each -> references.add(0, new WeakReference<>(each)));
    references.add(0, new WeakReference<>(heir));
    LINES.add(new Line(references));
    Downcasts.forgetChoices();
    of(heir).forEach(each -> NativeExceptions.of(each).forgetKinds());
  }

  /** Returns the library and all that have an ancestor in common with it, each before its own. */
  static List<Library> of(Library library) {
    Set<Long> tables = new HashSet<>(Set.of(library.table()));
    for (Line line : LINES) {
      if (has(line.libraries(), library)) {
        line.libraries().forEach(each -> tables.add(each.table()));
      }
    }
    List<Library> relatives = new ArrayList<>();
    for (Line line : LINES) {
      List<Library> libraries = line.libraries();
      if (libraries.stream().anyMatch(each -> tables.contains(each.table()))) {
        relatives.addAll(0, libraries.stream().filter(each -> !has(relatives, each)).toList());
      }
    }
    return relatives.isEmpty() ? List.of(library) : relatives;
  }

  static boolean has(List<Library> libraries, Library wanted) {
    return libraries.stream().anyMatch(each -> each == wanted);
  }

  /** {@code slot} has their number, and then for each its superclass's name and its descriptor. */
  static void registerSubclasses(Library heir, int slot) {
    LISTS.put(heir.table(), slot);
  }

  /** Adds the classes of later bindings that extend the class of this name. */
  static void addSubclasses(Library library, String name, List<NativeClass> found) {
    for (Line line : LINES) {
      List<Library> libraries = line.libraries();
      if (!has(libraries, library) || !loadList(libraries.get(0))) {
        continue;
      }
      Library heir = libraries.get(0);
      int slot = LISTS.get(heir.table());
      for (int row = slot + 1; row <= slot + 2 * heir.at(slot); row += 2) {
        if (Results.cString(heir.at(row)).equals(name)) {
          found.add(heir.classAt((int) heir.at(row + 1)));
        }
      }
    }
  }

  private static boolean loadList(Library heir) {
    try {
      Class.forName(heir.anchor().getPackageName() + LIST_CLASS, true, heir.loader());
      return true;
    } catch (ClassNotFoundException extendsNone) {
      return false;
    }
  }
}
