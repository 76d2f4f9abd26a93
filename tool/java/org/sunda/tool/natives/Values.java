package org.sunda.tool.natives;

import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.type.TypeMirror;
import org.bytedeco.javacpp.annotation.ByPtr;
import org.bytedeco.javacpp.annotation.ByRef;
import org.bytedeco.javacpp.annotation.ByVal;
import org.bytedeco.javacpp.annotation.Raw;
import org.sunda.tool.natives.Natives.Adapter;
import org.sunda.tool.natives.Natives.AdapterKind;
import org.sunda.tool.natives.Natives.By;
import org.sunda.tool.natives.Natives.JavaType;
import org.sunda.tool.natives.Natives.Kind;
import org.sunda.tool.natives.Natives.Value;

/**
 * Describes one parameter or result. For {@code @ByRef @Cast("Pen*") Pointer pen}, Java has a
 * {@code void*}, which it passes as {@code *(Pen*)x} and takes as {@code (Pen*)&x}.
 */
final class Values {
  private final Element annotated;
  private final JavaType java;
  private final String plain;
  private final String cast;
  private final Adapted adapted;
  private final By by;

  /** {@code by} is null to follow the annotations. */
  private Values(TypeMirror type, Element annotated, By by, CppTypes cpp) {
    this.annotated = annotated;
    JavaType described = cpp.types().describe(type);
    boolean isRaw = annotated.getAnnotation(Raw.class) != null && !type.getKind().isPrimitive();
    if (described.kind() == Kind.OTHER && !isRaw) {
      throw new Unbindable(
          "It uses "
              + type
              + ", which has no C++ type. Use a class that extends Pointer, or @Raw.");
    } else if (described.kind() == Kind.ENUM && described.primitive().isEmpty() && !isRaw) {
      throw new Unbindable("It uses " + type + ", which has no primitive field `value`. Add one.");
    }
    isRaw &= described.kind() != Kind.VOID;
    java = isRaw ? asRaw(described) : described;
    plain = isRaw ? jniTypeOf(described) : cpp.plain(type, annotated);
    cast = isRaw ? "" : cpp.cast(type, annotated);
    boolean isNumber = List.of(Kind.VOID, Kind.PRIMITIVE, Kind.ENUM).contains(java.kind());
    // An allocator's adapter is for the object that it makes.
    Adapted found = isNumber || isRaw ? null : Adapted.of(annotated, castOrPlain(), cpp.types());
    boolean isMove = found != null && found.adapter().type().equals(Adapted.MOVE);
    this.by = by != null ? by : isMove ? By.MOVE : CppTypes.byOf(annotated);
    adapted = isMove ? null : found;
  }

  static Value of(TypeMirror type, Element annotated, String name, CppTypes cpp) {
    return new Values(type, annotated, null, cpp).describe(name);
  }

  /** The object that a pointer to a member is applied to. */
  static Value object(Element parameter, String name, CppTypes cpp) {
    return new Values(parameter.asType(), parameter, By.REFERENCE, cpp).describe(name);
  }

  private static JavaType asRaw(JavaType type) {
    return new JavaType(Kind.OTHER, type.packageName(), type.names(), type.primitive());
  }

  private static String jniTypeOf(JavaType type) {
    if (type.kind() == Kind.ARRAY) {
      return "j" + type.primitive() + "Array";
    }
    return switch (type.packageName() + "." + type.names().getFirst()) {
      case "java.lang.String" -> "jstring";
      case "java.lang.Class" -> "jclass";
      case "java.lang.Throwable" -> "jthrowable";
      default -> "jobject";
    };
  }

  private String castOrPlain() {
    return cast.isEmpty() ? plain : cast;
  }

  private Value describe(String name) {
    Adapter adapter = adapted == null ? Adapter.NONE : adapted.adapter();
    Cpp taking = adapted == null ? taking() : Cpp.SUBJECT.castTo(adapted.innerCast());
    boolean isResult = annotated.getKind() == ElementKind.METHOD && name.isEmpty();
    if (adapted == null && isResult && java.kind() == Kind.STRING && by == By.REFERENCE) {
      adapter = Adapted.string(CppTypes.isUtf16(annotated) ? "char16_t" : "char", plain, true);
      taking = Cpp.SUBJECT;
    }
    return new Value(
        java,
        name,
        adapter == Adapter.NONE ? by : By.POINTER,
        natural(),
        castOrPlain(),
        (adapted == null ? passing() : passingAdapter()).pieces(),
        taking.pieces(),
        adapted == null && !nullValue().isEmpty(),
        CppTypes.isUtf16(annotated),
        adapter);
  }

  /** JavaCPP has a boolean as a byte, but only a {@code bool} crosses as one. */
  private String natural() {
    return switch (java.kind()) {
      case PRIMITIVE, ENUM -> isBoolean() ? "bool" : CppTypes.primitive(java.primitive());
      case ARRAY -> isBoolean() ? "bool*" : plain;
      default -> plain;
    };
  }

  private boolean isBoolean() {
    return java.primitive().equals("boolean");
  }

  private String nullValue() {
    ByVal value = annotated.getAnnotation(ByVal.class);
    ByRef reference = annotated.getAnnotation(ByRef.class);
    return value != null ? value.nullValue() : reference != null ? reference.nullValue() : "";
  }

  private boolean isDereferenced() {
    return by == By.VALUE || by == By.REFERENCE || by == By.MOVE;
  }

  private boolean isPointedAt() {
    return annotated.getAnnotation(ByPtr.class) != null || by == By.POINTER_REFERENCE;
  }

  private Cpp passing() {
    Cpp value = Cpp.SUBJECT;
    if (java.kind() == Kind.ENUM) {
      return value.castTo(castOrPlain());
    } else if (java.kind() == Kind.PRIMITIVE) {
      // These two cross as other types than JavaCPP gives C++.
      boolean isConverted = isBoolean() || java.primitive().equals("char");
      value = value.castTo(isConverted ? castOrPlain() : cast);
      boolean isAddress = isDereferenced() && cast.endsWith("*");
      return isPointedAt()
          ? value.in("sunda::pointerTo")
          : isAddress ? value.dereferenced() : value;
    } else if (by == By.POINTER_REFERENCE) {
      return value.dereferenced().castTo(cast);
    } else if (by == By.POINTER_POINTER) {
      return value.castTo(cast);
    }
    value = value.castTo(cast.isEmpty() ? unwrittenCast() : cast);
    // A function fits wherever a callable object would, and C++ makes a string of a C string.
    if (!isDereferenced()
        || (java.kind() == Kind.FUNCTION && cast.isEmpty())
        || (java.kind() == Kind.STRING && by != By.VALUE)) {
      return value;
    }
    value = value.dereferenced();
    if (!nullValue().isEmpty()) {
      value = Cpp.of("(", Cpp.SUBJECT, " == nullptr ? ", nullValue(), " : ", value, ")");
    }
    return by == By.MOVE ? value.in("std::move") : value;
  }

  /** JavaCPP passes untyped memory as characters, which fit both kinds of parameter. */
  private String unwrittenCast() {
    boolean isUntyped =
        plain.equals("void*") && List.of("Pointer", "Buffer").contains(java.names().getLast());
    return isUntyped ? "char*" : natural().equals(plain) ? "" : plain;
  }

  private Cpp passingAdapter() {
    boolean isString =
        adapted.adapter().kind() == AdapterKind.STRING && !adapted.cast().endsWith("*");
    Cpp value = isString ? Cpp.of(Cpp.SUBJECT, ".value()") : Cpp.SUBJECT;
    return value.castTo(adapted.innerCast()).castTo(adapted.cast());
  }

  private Cpp taking() {
    Cpp value = Cpp.SUBJECT;
    if (java.kind() == Kind.PRIMITIVE || java.kind() == Kind.ENUM) {
      boolean isAddress = isDereferenced() && cast.endsWith("*");
      return (isPointedAt() ? value.dereferenced() : isAddress ? addressOf(value) : value)
          .castTo(cast);
    } else if (by == By.POINTER_POINTER) {
      return value.castTo(cast).in("sunda::pointee");
    } else if (java.kind() == Kind.STRING) {
      return value.castTo(cast).castTo(plain);
    } else if (by == By.MOVE) {
      return value.in("std::move");
    } else if (by == By.VALUE || java.kind() == Kind.VOID || java.kind() == Kind.OTHER) {
      return value;
    }
    value = by == By.REFERENCE && java.kind() != Kind.FUNCTION ? addressOf(value) : value;
    return cast.isEmpty() ? value.in("sunda::asPointer< " + plain + " >") : value.castTo(cast);
  }

  private static Cpp addressOf(Cpp value) {
    return value.in("__builtin_addressof");
  }
}
