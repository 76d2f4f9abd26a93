package org.sunda.tests;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.Annotation;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.attribute.RuntimeVisibleParameterAnnotationsAttribute;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The public members of some jars' classes, which are read and never loaded. Names have slashes.
 */
record JavaApi(Map<String, Type> types) {
  /**
   * A field or a method. Its key is {@code name:} or {@code name(DESCRIPTORS)}, and {@code
   * defaulted} has the positions of the parameters for which null means C++'s default.
   */
  record Member(
      String name,
      String key,
      List<String> parameters,
      String result,
      boolean isStatic,
      boolean isVarargs,
      List<Integer> defaulted) {
    boolean isConstructor() {
      return name.equals("<init>");
    }

    boolean isField() {
      return key.endsWith(":");
    }
  }

  /** {@code members} go by key. */
  record Type(
      String name,
      boolean isPublic,
      String parent,
      List<String> interfaces,
      Map<String, Member> members) {}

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

  /** A class of the jars or of the JDK, or null. */
  Type typeOrJdk(String name) {
    if (!name.startsWith("java/")) {
      return types.get(name);
    }
    try (InputStream bytes = ClassLoader.getSystemResourceAsStream(name + ".class")) {
      return type(ClassFile.of().parse(bytes.readAllBytes()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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

  /** The constructors of a class and the methods that it declares or inherits, by name. */
  Map<String, List<Member>> overloads(String className) {
    Map<String, Member> visible = new LinkedHashMap<>();
    for (String owner : lineage(className).filter(types::containsKey).toList()) {
      for (Member member : types.get(owner).members().values()) {
        if (!member.isField() && (!member.isConstructor() || owner.equals(className))) {
          visible.putIfAbsent(member.key(), member);
        }
      }
    }
    return visible.values().stream().collect(Collectors.groupingBy(Member::name));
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
    Map<String, Member> members = new LinkedHashMap<>();
    Stream.concat(
            model.fields().stream()
                .filter(field -> field.flags().has(AccessFlag.PUBLIC))
                .map(JavaApi::field),
            model.methods().stream()
                .filter(method -> method.flags().has(AccessFlag.PUBLIC))
                .filter(method -> !method.flags().has(AccessFlag.SYNTHETIC))
                .map(JavaApi::method))
        .forEach(member -> members.put(member.key(), member));
    return new Type(
        model.thisClass().asInternalName(),
        model.flags().has(AccessFlag.PUBLIC),
        model.superclass().map(ClassEntry::asInternalName).orElse(null),
        model.interfaces().stream().map(ClassEntry::asInternalName).toList(),
        members);
  }

  private static Member field(FieldModel field) {
    String name = field.fieldName().stringValue();
    return new Member(
        name,
        name + ":",
        List.of(),
        field.fieldType().stringValue(),
        field.flags().has(AccessFlag.STATIC),
        false,
        List.of());
  }

  private static Member method(MethodModel method) {
    String name = method.methodName().stringValue();
    MethodTypeDesc type = method.methodTypeSymbol();
    List<String> parameters =
        type.parameterList().stream().map(ClassDesc::descriptorString).toList();
    List<List<Annotation>> annotations =
        method
            .findAttribute(Attributes.runtimeVisibleParameterAnnotations())
            .map(RuntimeVisibleParameterAnnotationsAttribute::parameterAnnotations)
            .orElse(List.of());
    return new Member(
        name,
        name + "(" + String.join("", parameters) + ")",
        parameters,
        type.returnType().descriptorString(),
        method.flags().has(AccessFlag.STATIC),
        method.flags().has(AccessFlag.VARARGS),
        IntStream.range(0, annotations.size())
            .filter(i -> hasDefault(annotations.get(i)))
            .boxed()
            .toList());
  }

  private static boolean hasDefault(List<Annotation> annotations) {
    return annotations.stream()
        .flatMap(annotation -> annotation.elements().stream())
        .anyMatch(element -> element.name().equalsString("nullValue"));
  }
}
