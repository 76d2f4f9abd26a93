package org.sunda.tool.natives;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import org.bytedeco.javacpp.annotation.Name;
import org.bytedeco.javacpp.annotation.Namespace;
import org.sunda.tool.natives.Natives.Kind;

/**
 * The C++ names of classes and their static members, from {@code @Name} and {@code @Namespace}.
 *
 * @param generated the C++ type of each class that Sunda makes, which needs no annotations
 */
record CppNames(JavaTypes types, Map<String, String> generated) {
  /** The C++ type of a {@code Pointer} class or an enum, or the namespace of any other class. */
  String of(TypeElement type) {
    String known = generated.get(types.nameOf(type));
    if (known != null) {
      return known;
    }
    Name name = type.getAnnotation(Name.class);
    String own = name != null ? name.value()[0] : type.getSimpleName().toString();
    boolean isType = List.of(Kind.POINTER, Kind.FUNCTION, Kind.ENUM).contains(types.kindOf(type));
    TypeElement outer = type.getEnclosingElement() instanceof TypeElement each ? each : null;
    return within(outer, type.getAnnotation(Namespace.class), isType ? own : "");
  }

  /** The namespace and the class may be null. An empty or absolute namespace starts afresh. */
  String within(TypeElement outer, Namespace namespace, String name) {
    String inner = joined(namespace == null ? "" : namespace.value(), name);
    boolean isWhole =
        (namespace != null && namespace.value().isEmpty())
            || Stream.of("::", "struct ", "class ", "union ").anyMatch(inner::startsWith);
    return isWhole || outer == null ? inner : joined(of(outer), inner);
  }

  private static String joined(String scope, String name) {
    boolean needsColons = !scope.isEmpty() && !name.isEmpty() && !scope.endsWith("::");
    return scope + (needsColons ? "::" : "") + name;
  }
}
