package org.sunda.tool;

import java.lang.classfile.ClassModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.Utf8Entry;
import java.lang.reflect.AccessFlag;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The classes that a preset needs besides those that are generated: its helper, its bases, and all
 * that these use. The class path may have JavaCPP's own output too, which must stay behind.
 */
final class HandWritten {
  private static final Pattern DESCRIPTOR = Pattern.compile("L([^;<(]+)[;<]");
  private static final Pattern LAST_TYPE = Pattern.compile("([\\w.$]+)(<.*>)?\\s*$");

  private final ClassPath classPath;
  private final ClassPath inherited;
  private final List<Preset> presets;
  private final Map<String, String> types = new TreeMap<>();
  private final Map<String, Path> uncompiled = new TreeMap<>();
  private final Set<String> roots = new TreeSet<>();

  /** {@code inherited} has the jars of the bindings that this one builds on. */
  HandWritten(ClassPath classPath, ClassPath inherited, List<Preset> presets) {
    this.classPath = classPath;
    this.inherited = inherited;
    this.presets = presets;
    Preset own = presets.getLast();
    uncompiled.putAll(classPath.uncompiledIn(own.setting("target")));
    uncompiled.putAll(classPath.uncompiledIn(ClassPath.packageOf(own.setting("helper"))));
    uncompiled.keySet().removeIf(inherited::has);
    for (Preset preset : presets) {
      roots.add(preset.name());
      for (Preset.Entry info : preset.infos()) {
        List<String> settings = new ArrayList<>(List.of("base"));
        // Without these, a Java type is the name of a class to generate.
        if (info.settings().containsKey("skip") || info.settings().containsKey("cast")) {
          settings.addAll(List.of("pointerTypes", "valueTypes"));
        }
        settings.forEach(key -> info.settings().getOrDefault(key, List.of()).forEach(this::find));
      }
    }
    roots.add(own.setting("helper"));
  }

  /** Returns the full names of the compiled classes that the presets name, by how they do. */
  Map<String, String> types() {
    return types;
  }

  /** Returns the binary names of these classes, and of the hand-written ones that are needed. */
  List<String> with(Collection<String> named) {
    Set<String> all = new TreeSet<>(roots);
    all.addAll(named);
    Set<String> generated = generated();
    Predicate<String> isWanted = name -> !inherited.has(name) && !generated.contains(name);
    Set<String> found = reach(all, isWanted);
    // Programs also use subclasses that nothing else names.
    String target = presets.getLast().setting("target");
    List<String> others = classPath.matching(target + ".*").stream().filter(isWanted).toList();
    for (boolean hasGrown = true; hasGrown; ) {
      List<String> subclasses = others.stream().filter(name -> isBelow(name, found)).toList();
      hasGrown = found.addAll(reach(subclasses, isWanted));
    }
    return List.copyOf(found);
  }

  private boolean isBelow(String name, Set<String> classes) {
    return classPath.modelOf(name).superclass().stream()
        .anyMatch(parent -> classes.contains(parent.asInternalName().replace('/', '.')));
  }

  /** Returns the files of the needed classes that are not compiled yet, and of those they name. */
  Map<String, String> sources() {
    Map<String, String> found = new TreeMap<>();
    Deque<String> pending = new ArrayDeque<>(roots);
    while (!pending.isEmpty()) {
      String name = outermost(pending.pop());
      Path file = uncompiled.get(name);
      if (file != null && found.put(name, file.toString()) == null) {
        String text = ClassPath.textOf(file);
        uncompiled.keySet().stream()
            .filter(
                each -> hasWords(text, Pattern.quote(each.substring(each.lastIndexOf('.') + 1))))
            .forEach(pending::add);
      }
    }
    return found;
  }

  /** Whether it is no preset, or is one with something for its global class to inherit. */
  boolean isForPrograms(String name) {
    if (presets.stream().map(Preset::name).noneMatch(name::equals)) {
      return true;
    }
    ClassModel model = classPath.modelOf(name);
    return Stream.concat(
            model.methods().stream().map(MethodModel::flags),
            model.fields().stream().map(FieldModel::flags))
        .anyMatch(flags -> flags.has(AccessFlag.PUBLIC) && flags.has(AccessFlag.STATIC));
  }

  private void find(String written) {
    var matcher = LAST_TYPE.matcher(written);
    String name = matcher.find() ? matcher.group(1) : written;
    for (String candidate : candidatesFor(name)) {
      boolean isOwn = classPath.has(candidate) && !classPath.hasNativeMethods(candidate);
      if (isOwn || inherited.has(candidate) || isInSource(candidate)) {
        types.put(name, candidate.replace('$', '.'));
        roots.add(candidate);
        return;
      }
    }
  }

  private boolean isInSource(String name) {
    Path file = uncompiled.get(outermost(name));
    String simple = name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1);
    return file != null && hasWords(ClassPath.textOf(file), "class\\s+" + Pattern.quote(simple));
  }

  private static boolean hasWords(String text, String pattern) {
    return Pattern.compile("\\b" + pattern + "\\b").matcher(text).find();
  }

  private List<String> candidatesFor(String name) {
    List<String> candidates = new ArrayList<>(List.of(name));
    for (Preset preset : presets.reversed()) {
      String nested = "$" + name.replace('.', '$');
      candidates.add(preset.setting("target") + "." + name);
      candidates.add(preset.setting("target") + nested);
      candidates.add(preset.setting("helper") + nested);
      candidates.add(preset.name() + nested);
    }
    return candidates;
  }

  /** JavaCPP has made each preset's global class, if that is there, and all that it leads to. */
  private Set<String> generated() {
    if (!classPath.has(presets.getLast().setting("global"))) {
      return Set.of();
    }
    Set<String> globals = Presets.globalsOf(classPath);
    Predicate<String> isGenerated = name -> !roots.contains(outermost(name));
    return reach(globals, isGenerated);
  }

  private static String outermost(String name) {
    return name.contains("$") ? name.substring(0, name.indexOf('$')) : name;
  }

  private Set<String> reach(Collection<String> start, Predicate<String> isWanted) {
    Set<String> found = new TreeSet<>();
    Deque<String> pending = new ArrayDeque<>(start);
    while (!pending.isEmpty()) {
      String name = pending.pop();
      boolean isNew = classPath.has(name) && !name.startsWith(Presets.RUNTIME_PACKAGE);
      if (isNew && isWanted.test(name) && found.add(name)) {
        classPath.modelOf(name).constantPool().forEach(entry -> addNames(entry, pending));
      }
    }
    return found;
  }

  private static void addNames(PoolEntry entry, Deque<String> names) {
    if (entry instanceof ClassEntry type) {
      names.add(type.asInternalName().replace('/', '.'));
    } else if (entry instanceof Utf8Entry text) {
      DESCRIPTOR
          .matcher(text.stringValue())
          .results()
          .forEach(match -> names.add(match.group(1).replace('/', '.')));
    }
  }
}
