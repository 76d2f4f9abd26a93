package org.sunda.tool.natives;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.sunda.tool.natives.Natives.JavaType;
import org.sunda.tool.natives.Natives.Kind;

/** Questions about javac's view of the classes. */
record JavaTypes(Elements elements, Types types) {
  static final String RUNTIME = "org.bytedeco.javacpp.";

  String nameOf(TypeElement type) {
    return elements.getBinaryName(type).toString();
  }

  /** As in {@code int}, {@code int[]} and {@code shop.Shop$Entry}. */
  String nameOf(TypeMirror type) {
    TypeMirror erased = types.erasure(type);
    if (erased instanceof ArrayType array) {
      return nameOf(array.getComponentType()) + "[]";
    }
    return classOf(erased).map(this::nameOf).orElse(keywordOf(erased));
  }

  List<String> parametersOf(ExecutableElement method) {
    return method.getParameters().stream().map(each -> nameOf(each.asType())).toList();
  }

  Optional<TypeElement> classOf(TypeMirror type) {
    return type.getKind() != TypeKind.ERROR && types.erasure(type) instanceof DeclaredType declared
        ? Optional.of((TypeElement) declared.asElement())
        : Optional.empty();
  }

  /** The class, and then those that it extends. */
  Stream<TypeElement> lineageOf(TypeElement type) {
    return Stream.iterate(
        type, each -> each != null, each -> classOf(each.getSuperclass()).orElse(null));
  }

  /** The class, and then those around it. */
  static Stream<TypeElement> scopesOf(TypeElement type) {
    return Stream.<Element>iterate(
            type, TypeElement.class::isInstance, Element::getEnclosingElement)
        .map(TypeElement.class::cast);
  }

  static List<ExecutableElement> methodsOf(TypeElement type) {
    return ElementFilter.methodsIn(type.getEnclosedElements());
  }

  static boolean isNative(ExecutableElement method) {
    return method.getModifiers().contains(Modifier.NATIVE);
  }

  static boolean isStatic(Element member) {
    return member.getModifiers().contains(Modifier.STATIC);
  }

  Kind kindOf(TypeElement type) {
    List<String> lineage = lineageOf(type).map(this::nameOf).toList();
    if (type.getKind() == ElementKind.ENUM) {
      return Kind.ENUM;
    } else if (lineage.contains(RUNTIME + "FunctionPointer")) {
      return Kind.FUNCTION;
    } else if (lineage.contains(RUNTIME + "Pointer")) {
      return Kind.POINTER;
    } else if (lineage.contains("java.nio.Buffer")) {
      return Kind.BUFFER;
    }
    return lineage.contains("java.lang.String") ? Kind.STRING : Kind.OTHER;
  }

  JavaType describe(TypeMirror type) {
    if (type.getKind() == TypeKind.ERROR) {
      throw new Unbindable("It uses " + type + ", which is not found. Add it to --class-path.");
    }
    TypeMirror erased = types.erasure(type);
    if (erased instanceof ArrayType array) {
      JavaType element = describe(array.getComponentType());
      if (element.kind() != Kind.PRIMITIVE) {
        throw new Unbindable(
            "It uses "
                + erased
                + ", but C++ takes only arrays of primitives. Use a PointerPointer.");
      }
      return new JavaType(Kind.ARRAY, "", List.of(), element.primitive());
    }
    Kind kind = erased.getKind() == TypeKind.VOID ? Kind.VOID : Kind.PRIMITIVE;
    return classOf(erased)
        .map(this::describe)
        .orElse(new JavaType(kind, "", List.of(), keywordOf(erased)));
  }

  JavaType describe(TypeElement type) {
    List<String> names = new ArrayList<>();
    scopesOf(type).forEach(each -> names.addFirst(each.getSimpleName().toString()));
    String packageName = elements.getPackageOf(type).getQualifiedName().toString();
    return new JavaType(kindOf(type), packageName, names, valueTypeOf(type));
  }

  /** The type of an enum's field {@code value}, or nothing. */
  private static String valueTypeOf(TypeElement type) {
    return ElementFilter.fieldsIn(type.getEnclosedElements()).stream()
        .filter(field -> field.getSimpleName().contentEquals("value"))
        .filter(field -> field.asType().getKind().isPrimitive())
        .map(field -> keywordOf(field.asType()))
        .findAny()
        .orElse("");
  }

  private static String keywordOf(TypeMirror primitive) {
    return primitive.getKind().name().toLowerCase(Locale.ROOT);
  }
}
