package org.sunda.tool.natives;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.bytedeco.javacpp.annotation.AsUtf16;
import org.bytedeco.javacpp.annotation.ByPtr;
import org.bytedeco.javacpp.annotation.ByPtrPtr;
import org.bytedeco.javacpp.annotation.ByPtrRef;
import org.bytedeco.javacpp.annotation.ByRef;
import org.bytedeco.javacpp.annotation.ByVal;
import org.bytedeco.javacpp.annotation.Cast;
import org.bytedeco.javacpp.annotation.Const;
import org.bytedeco.javacpp.annotation.Convention;
import org.bytedeco.javacpp.annotation.Namespace;
import org.bytedeco.javacpp.annotation.NoException;
import org.sunda.tool.natives.Natives.By;
import org.sunda.tool.natives.Natives.JavaType;
import org.sunda.tool.natives.Natives.Kind;

/** The C++ type that a Java type stands for, alone and with the annotations of a declaration. */
record CppTypes(JavaTypes types, CppNames names) {
  private static final Map<String, String> PRIMITIVES =
      Map.of(
          "boolean", "unsigned char",
          "byte", "signed char",
          "char", "char16_t",
          "long", "long long");

  /** By the first part of a typed pointer's or a buffer's name, where that is no Java keyword. */
  private static final Map<String, String> ELEMENTS =
      Map.of("", "void", "Bool", "bool", "CLong", "long", "Pointer", "void*", "SizeT", "size_t");

  static String primitive(String keyword) {
    return PRIMITIVES.getOrDefault(keyword, keyword);
  }

  /** With no annotation but {@code @AsUtf16}. */
  String plain(TypeMirror type, Element annotated) {
    JavaType java = types.describe(type);
    return switch (java.kind()) {
      // As JNI's jchar, which decides among overloads.
      case VOID, PRIMITIVE ->
          java.primitive().equals("char") ? "unsigned short" : primitive(java.primitive());
      case ARRAY -> primitive(java.primitive()) + "*";
      case STRING -> isUtf16(annotated) ? "const char16_t*" : "const char*";
      case BUFFER -> elementOf(java, "Buffer") + "*";
      case ENUM -> names.of(types.classOf(type).orElseThrow());
      case FUNCTION -> functionOf(types.classOf(type).orElseThrow());
      case POINTER -> pointeeOf(types.classOf(type).orElseThrow()) + "*";
      case OTHER -> "jobject";
    };
  }

  String pointeeOf(TypeElement type) {
    JavaType java = types.describe(type);
    boolean isBuiltIn =
        (java.packageName() + ".").equals(JavaTypes.RUNTIME)
            && type.getSimpleName().toString().endsWith("Pointer");
    return isBuiltIn ? elementOf(java, "Pointer") : names.of(type);
  }

  private static String elementOf(JavaType java, String suffix) {
    String name = java.names().getLast();
    String stem = name.substring(0, name.length() - suffix.length());
    return ELEMENTS.getOrDefault(stem, primitive(stem.toLowerCase(Locale.ROOT)));
  }

  static boolean isUtf16(Element annotated) {
    return annotated.getAnnotation(AsUtf16.class) != null;
  }

  static By byOf(Element annotated) {
    ByRef reference = annotated.getAnnotation(ByRef.class);
    if (reference != null) {
      return reference.value() ? By.MOVE : By.REFERENCE;
    } else if (annotated.getAnnotation(ByVal.class) != null) {
      return By.VALUE;
    } else if (annotated.getAnnotation(ByPtrPtr.class) != null) {
      return By.POINTER_POINTER;
    }
    return annotated.getAnnotation(ByPtrRef.class) != null ? By.POINTER_REFERENCE : By.POINTER;
  }

  /** An element of {@code @Cast}, or nothing. */
  static String castAt(Cast cast, int index) {
    return cast == null || cast.value().length <= index ? "" : cast.value()[index].strip();
  }

  /** What {@code @Cast} or {@code @Const} has the value cast to. Empty if it has neither. */
  String cast(TypeMirror type, Element annotated) {
    String cast = castAt(annotated.getAnnotation(Cast.class), 0);
    Const constness = annotated.getAnnotation(Const.class);
    if (!cast.isEmpty() || constness == null) {
      return cast;
    }
    cast = plain(type, annotated);
    if (flagOf(constness, 0) && !cast.startsWith("const ")) {
      cast = "const " + cast;
    }
    if (flagOf(constness, 1) && cast.endsWith("*")) {
      cast += " const";
    }
    return cast
        + switch (byOf(annotated)) {
          case POINTER_POINTER -> "*";
          case POINTER_REFERENCE -> "&";
          default -> "";
        };
  }

  private static boolean flagOf(Const constness, int index) {
    return constness != null && constness.value().length > index && constness.value()[index];
  }

  /** What a pointer or reference type leads to. As in JavaCPP, an alias of one stays as it is. */
  static String targetOf(String type) {
    return type.replaceFirst("\\s*[*&](\\s*const)?$", "");
  }

  /** The method that C++ calls, or for a pointer to a field the one that reads it. */
  Optional<ExecutableElement> callerOf(TypeElement function) {
    List<ExecutableElement> methods = JavaTypes.methodsOf(function);
    Stream<ExecutableElement> accessors =
        methods.stream().filter(each -> isAccessor(each, function, "get"));
    return Stream.concat(methods.stream().filter(CppTypes::isCaller), accessors).findFirst();
  }

  static boolean isCaller(ExecutableElement method) {
    String name = method.getSimpleName().toString();
    return !JavaTypes.isStatic(method) && (name.startsWith("call") || name.startsWith("apply"));
  }

  static boolean isAccessor(ExecutableElement method, TypeElement function, String prefix) {
    return JavaTypes.isNative(method)
        && method.getSimpleName().toString().startsWith(prefix)
        && !ownerOf(function).isEmpty();
  }

  /** The class that a {@code FunctionPointer} points at a member of. Empty for a plain one. */
  static String ownerOf(TypeElement function) {
    Namespace namespace = function.getAnnotation(Namespace.class);
    return namespace == null ? "" : namespace.value().replaceFirst("::$", "");
  }

  /** The type of a {@code FunctionPointer} class, in a form that more can be appended to. */
  String functionOf(TypeElement function) {
    String known = names.generated().get(types.nameOf(function));
    if (known != null) {
      return "sunda::Id<" + known + ">";
    }
    ExecutableElement caller =
        callerOf(function)
            .orElseThrow(
                () ->
                    new Unbindable(
                        "It uses "
                            + function
                            + ", which has no method `call`. Declare one there."));
    String owner = ownerOf(function);
    Convention convention = function.getAnnotation(Convention.class);
    String pointer =
        ("sunda::Id<" + declared(caller.getReturnType(), caller) + "> (")
            + (convention == null ? "" : convention.value() + " ")
            + (owner.isEmpty() ? "*)" : owner + "::*)");
    if (!isCaller(caller)) {
      return "sunda::Id<" + pointer + ">";
    }
    List<String> parameters = new ArrayList<>();
    caller.getParameters().stream()
        .skip(owner.isEmpty() ? 0 : 1)
        .forEach(each -> parameters.add(declared(each.asType(), each)));
    boolean isConst =
        function.getAnnotation(Const.class) != null || flagOf(caller.getAnnotation(Const.class), 2);
    NoException noException = caller.getAnnotation(NoException.class);
    boolean isNoexcept =
        function.getAnnotation(NoException.class) != null
            || (noException != null && noException.value());
    return ("sunda::Id<" + pointer + "(" + String.join(", ", parameters) + ")")
        + (isConst && !owner.isEmpty() ? " const" : "")
        + (isNoexcept ? " noexcept>" : ">");
  }

  /** As a function's declaration would have it. */
  private String declared(TypeMirror type, Element annotated) {
    String cast = cast(type, annotated);
    String whole = cast.isEmpty() ? plain(type, annotated) : cast;
    Adapted adapted = Adapted.of(annotated, whole, types);
    if (adapted != null && !adapted.cast().isEmpty()) {
      boolean lacksConst = adapted.adapter().isConst() && !adapted.cast().startsWith("const ");
      return (lacksConst ? "const " : "") + adapted.cast();
    }
    boolean isPointedAt =
        types.describe(type).kind() == Kind.PRIMITIVE
            && annotated.getAnnotation(ByPtr.class) != null;
    return switch (byOf(annotated)) {
      case VALUE -> targetOf(whole);
      case REFERENCE -> targetOf(whole) + "&";
      case MOVE -> targetOf(whole) + "&&";
      case POINTER_POINTER -> cast.isEmpty() ? whole + "*" : whole;
      case POINTER_REFERENCE -> whole.endsWith("&") ? whole : whole + "&";
      case POINTER -> isPointedAt ? whole + "*" : whole;
    };
  }
}
