package org.sunda.tool.natives;

import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import org.bytedeco.javacpp.annotation.Cast;
import org.bytedeco.javacpp.annotation.Const;
import org.sunda.tool.natives.Natives.Adapter;
import org.sunda.tool.natives.Natives.AdapterKind;

/**
 * What an {@code @Adapter} says, directly or through an annotation such as {@code @StdVector}.
 *
 * @param cast what the adapter is cast to as an argument, if anything
 * @param innerCast what it is cast to before that, and what a result is cast to for it
 */
record Adapted(Adapter adapter, String cast, String innerCast) {
  /** Stands for {@code std::move}, and needs no class. */
  static final String MOVE = "MoveAdapter";

  private static final Class<org.bytedeco.javacpp.annotation.Adapter> ADAPTER =
      org.bytedeco.javacpp.annotation.Adapter.class;

  /** Returns null if the declaration has none. {@code pointer} is the type that it is given. */
  static Adapted of(Element annotated, String pointer, JavaTypes types) {
    Cast cast = annotated.getAnnotation(Cast.class);
    String element = CppTypes.targetOf(pointer);
    if (CppTypes.castAt(cast, 0).isEmpty()) {
      element = element.replaceFirst("^const ", "");
    }
    if (annotated.getAnnotation(ADAPTER) != null) {
      return of(annotated, annotated, "", pointer);
    }
    for (AnnotationMirror mirror : annotated.getAnnotationMirrors()) {
      TypeElement meta = (TypeElement) mirror.getAnnotationType().asElement();
      if (meta.getAnnotation(ADAPTER) != null) {
        return of(annotated, meta, templateArguments(mirror, element, types), pointer);
      }
    }
    return null;
  }

  private static Adapted of(Element annotated, Element carrier, String arguments, String pointer) {
    if (carrier.getAnnotation(ADAPTER).argc() != 1) {
      throw new Unbindable(
          "Its adapter takes several parameters. Wrap the function in C++, with one for each.");
    }
    String name = carrier.getAnnotation(ADAPTER).value();
    boolean isConst =
        annotated.getAnnotation(Const.class) != null || carrier.getAnnotation(Const.class) != null;
    Adapter adapter = adapterOf(name, arguments, pointer, isConst);
    Cast own = annotated.getAnnotation(Cast.class);
    Cast meta = carrier == annotated ? null : carrier.getAnnotation(Cast.class);
    if (meta == null || !CppTypes.castAt(own, 1).isEmpty()) {
      return new Adapted(adapter, CppTypes.castAt(own, 1), CppTypes.castAt(own, 2));
    }
    String cast = instance(CppTypes.castAt(meta, 0), arguments) + CppTypes.castAt(meta, 1);
    return new Adapted(adapter, cast, CppTypes.castAt(own == null ? meta : own, 2));
  }

  /** The annotation's {@code value}, or the element's type if that is empty. */
  private static String templateArguments(
      AnnotationMirror mirror, String element, JavaTypes types) {
    return types.elements().getElementValuesWithDefaults(mirror).entrySet().stream()
        .filter(entry -> entry.getKey().getSimpleName().contentEquals("value"))
        .map(entry -> entry.getValue().getValue().toString())
        .map(value -> value.isEmpty() ? element : value)
        .findAny()
        .orElse("");
  }

  private static String instance(String template, String arguments) {
    return arguments.isEmpty() ? template : template + "< " + arguments + " >";
  }

  /** JavaCPP's own adapters have their counterparts in {@code <sunda/adapters.hpp>}. */
  private static Adapter adapterOf(String name, String arguments, String pointer, boolean isConst) {
    String own = instance("sunda::" + name, arguments);
    return switch (name) {
      case "StringAdapter", "BasicStringAdapter" -> string(arguments, pointer, isConst);
      case "SharedPtrAdapter", "UniquePtrAdapter" ->
          new Adapter(AdapterKind.SMART_POINTER, own, own + "::Adapted", isConst);
      case "VectorAdapter", "OptionalAdapter" ->
          new Adapter(AdapterKind.CONTAINER, own, "", isConst);
      case MOVE -> new Adapter(AdapterKind.NONE, MOVE, "", isConst);
      default -> new Adapter(AdapterKind.USERS, instance(name, arguments), "", isConst);
    };
  }

  /** The string's own character is the last of the arguments. */
  static Adapter string(String arguments, String pointer, boolean isConst) {
    String character =
        arguments.isEmpty() ? "char" : arguments.substring(arguments.lastIndexOf(',') + 1);
    return new Adapter(
        AdapterKind.STRING,
        instance("sunda::StringAdapter", character + ", " + pointer),
        instance("std::basic_string", character),
        isConst);
  }
}
