package org.sunda.tests;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.reflect.AccessFlag;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The public members of some jars' classes, which are read and never loaded. Names have slashes.
 */
record JavaApi(Map<String, Type> types) {
  /** A field or a method. Its key is {@code name:} or {@code name(DESCRIPTORS)}. */
  record Member(String key, String result) {
    boolean isConstructor() {
      return key.startsWith("<init>");
    }
  }

  /** {@code members} go by key. */
  record Type(String name, boolean isPublic, String parent, Map<String, Member> members) {}

  static JavaApi read(List<Path> jars) throws IOException {
    Map<String, Type> types = new TreeMap<>();
    for (Path jar : jars) {
      try (ZipFile zip = new ZipFile(jar.toFile())) {
        for (ZipEntry entry : Collections.list(zip.entries())) {
          if (entry.getName().endsWith(".class")) {
            Type type = type(ClassFile.of().parse(zip.getInputStream(entry).readAllBytes()));
            types.put(type.name(), type);
          }
        }
      }
    }
    return new JavaApi(types);
  }

  List<Type> publicTypes(String pattern) {
    return types.values().stream()
        .filter(type -> type.isPublic() && type.name().matches(pattern))
        .toList();
  }

  /** Whether a class has such a member. It may be inherited, and its result may be a subclass. */
  boolean offers(String className, Member wanted) {
    return (wanted.isConstructor() ? Stream.of(className) : lineage(className))
        .map(types::get)
        .filter(Objects::nonNull)
        .map(type -> type.members().get(wanted.key()))
        .anyMatch(member -> member != null && isAssignable(member.result(), wanted.result()));
  }

  private boolean isAssignable(String from, String to) {
    return from.equals(to)
        || (from.startsWith("L")
            && lineage(from.substring(1, from.length() - 1))
                .anyMatch(name -> to.equals("L" + name + ";")));
  }

  /** A class, then its superclasses, up to the first that is not in the jars. */
  private Stream<String> lineage(String className) {
    return Stream.iterate(
        className,
        Objects::nonNull,
        name -> types.containsKey(name) ? types.get(name).parent() : null);
  }

  private static Type type(ClassModel model) {
    List<Member> members = new ArrayList<>();
    for (FieldModel field : model.fields()) {
      if (field.flags().has(AccessFlag.PUBLIC)) {
        members.add(new Member(field.fieldName() + ":", field.fieldType().stringValue()));
      }
    }
    for (MethodModel method : model.methods()) {
      if (method.flags().has(AccessFlag.PUBLIC) && !method.flags().has(AccessFlag.SYNTHETIC)) {
        String[] halves = method.methodType().stringValue().split("(?<=\\))");
        members.add(new Member(method.methodName() + halves[0], halves[1]));
      }
    }
    Map<String, Member> byKey = new LinkedHashMap<>();
    members.forEach(member -> byKey.put(member.key(), member));
    return new Type(
        model.thisClass().asInternalName(),
        model.flags().has(AccessFlag.PUBLIC),
        model.superclass().map(ClassEntry::asInternalName).orElse(null),
        byKey);
  }
}
