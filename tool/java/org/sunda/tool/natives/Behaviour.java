package org.sunda.tool.natives;

import java.lang.annotation.Annotation;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import org.bytedeco.javacpp.annotation.Allocator;
import org.bytedeco.javacpp.annotation.ArrayAllocator;
import org.bytedeco.javacpp.annotation.Function;
import org.bytedeco.javacpp.annotation.Index;
import org.bytedeco.javacpp.annotation.MemberGetter;
import org.bytedeco.javacpp.annotation.MemberSetter;
import org.bytedeco.javacpp.annotation.Name;
import org.bytedeco.javacpp.annotation.ValueGetter;
import org.bytedeco.javacpp.annotation.ValueSetter;
import org.sunda.tool.natives.Natives.Role;

/**
 * What a method does: as an annotation says, or else as its name and its neighbours suggest. Beside
 * {@code Pen ink(int)}, {@code int ink()} reads a field, and alone it calls a method.
 *
 * @param isMember whether a getter or setter is of a member, and not of the object itself
 * @param partner the setter of a getter, or the reverse, whose annotations it shares; or null
 */
record Behaviour(Role role, boolean isMember, ExecutableElement partner) {
  private static final List<String> INTEGERS = List.of("int", "long");

  private Behaviour(Role role, boolean isMember) {
    this(role, isMember, null);
  }

  /** {@code namesakes} are the class's native methods of its name, and its get and put. */
  static Behaviour of(
      ExecutableElement method, List<ExecutableElement> namesakes, JavaTypes types) {
    Behaviour stated = statedBy(method);
    if (stated != null) {
      stated.requireFitting(method, types);
      return stated;
    }
    String name = method.getSimpleName().toString();
    if (name.equals("allocate") && mayAllocate(method, types)) {
      return new Behaviour(Role.ALLOCATOR, false);
    } else if (name.equals("allocateArray") && mayAllocateArray(method, types)) {
      return new Behaviour(Role.ARRAY_ALLOCATOR, false);
    }
    for (ExecutableElement other : namesakes) {
      Behaviour paired = pairedWith(other, method, types);
      if (paired != null) {
        return paired;
      }
    }
    boolean isElement = name.equals("get") && has(method, Index.class) && !isVoid(method, types);
    return new Behaviour(isElement ? Role.GETTER : Role.CALL, false);
  }

  private static Behaviour statedBy(ExecutableElement method) {
    if (has(method, Function.class)) {
      return new Behaviour(Role.CALL, false);
    } else if (has(method, Allocator.class)) {
      return new Behaviour(Role.ALLOCATOR, false);
    } else if (has(method, ArrayAllocator.class)) {
      return new Behaviour(Role.ARRAY_ALLOCATOR, false);
    } else if (has(method, MemberGetter.class) || has(method, ValueGetter.class)) {
      return new Behaviour(Role.GETTER, has(method, MemberGetter.class));
    } else if (has(method, MemberSetter.class) || has(method, ValueSetter.class)) {
      return new Behaviour(Role.SETTER, has(method, MemberSetter.class));
    }
    return null;
  }

  private void requireFitting(ExecutableElement method, JavaTypes types) {
    String lack =
        switch (role) {
          case GETTER -> isVoid(method, types) ? "A getter must have a result" : null;
          case SETTER ->
              maySet(method, types)
                  ? null
                  : "A setter takes a value, and returns void or its class";
          case ALLOCATOR ->
              mayAllocate(method, types) ? null : "An allocator is void, and is not static";
          case ARRAY_ALLOCATOR ->
              mayAllocateArray(method, types) ? null : "An array's allocator takes just its size";
          default -> null;
        };
    if (lack != null) {
      throw new Unbindable(lack + ". Change the method, or its annotation.");
    }
  }

  private static Behaviour pairedWith(
      ExecutableElement other, ExecutableElement method, JavaTypes types) {
    boolean isGetter = arePair(method, other, types);
    if (!isGetter && !arePair(other, method, types)) {
      return null;
    }
    ExecutableElement getter = isGetter ? method : other;
    ExecutableElement setter = isGetter ? other : method;
    Role role = isGetter ? Role.GETTER : Role.SETTER;
    if (getter.getSimpleName().equals(setter.getSimpleName())) {
      boolean hasIndices =
          has(getter, Index.class)
              || has(setter, Index.class)
              || INTEGERS.containsAll(types.parametersOf(getter));
      return hasIndices ? new Behaviour(role, true, other) : null;
    }
    boolean isOfValue =
        getter.getSimpleName().contentEquals("get")
            && setter.getSimpleName().contentEquals("put")
            && !has(method, Name.class);
    return isOfValue ? new Behaviour(role, false, other) : null;
  }

  /** Whether the setter takes the getter's parameters, and then its result. */
  private static boolean arePair(
      ExecutableElement getter, ExecutableElement setter, JavaTypes types) {
    int count = getter.getParameters().size();
    if (setter.getParameters().size() != count + 1 || !maySet(setter, types)) {
      return false;
    }
    List<String> taken = types.parametersOf(setter);
    List<String> annotations = annotationsOf(setter.getParameters().getLast());
    return taken.subList(0, count).equals(types.parametersOf(getter))
        && taken.getLast().equals(types.nameOf(getter.getReturnType()))
        && (annotations.isEmpty() || annotations.equals(annotationsOf(getter)));
  }

  private static List<String> annotationsOf(Element element) {
    return element.getAnnotationMirrors().stream()
        .filter(
            each ->
                each.getAnnotationType().asElement().getAnnotation(Retention.class)
                        instanceof Retention retention
                    && retention.value() == RetentionPolicy.RUNTIME)
        .map(Object::toString)
        .toList();
  }

  private static boolean has(Element element, Class<? extends Annotation> annotation) {
    return element.getAnnotation(annotation) != null;
  }

  private static boolean isVoid(ExecutableElement method, JavaTypes types) {
    return types.nameOf(method.getReturnType()).equals("void");
  }

  private static boolean maySet(ExecutableElement method, JavaTypes types) {
    String owner = types.nameOf((TypeElement) method.getEnclosingElement());
    return !method.getParameters().isEmpty()
        && List.of("void", owner).contains(types.nameOf(method.getReturnType()));
  }

  private static boolean mayAllocate(ExecutableElement method, JavaTypes types) {
    return !JavaTypes.isStatic(method) && isVoid(method, types);
  }

  private static boolean mayAllocateArray(ExecutableElement method, JavaTypes types) {
    List<String> parameters = types.parametersOf(method);
    return mayAllocate(method, types) && parameters.size() == 1 && INTEGERS.containsAll(parameters);
  }

  /** The method's own annotation, or else its partner's, or null. */
  <A extends Annotation> A annotation(ExecutableElement method, Class<A> type) {
    A own = method.getAnnotation(type);
    return own != null || partner == null ? own : partner.getAnnotation(type);
  }
}
