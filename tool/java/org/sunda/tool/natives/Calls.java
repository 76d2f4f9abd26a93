package org.sunda.tool.natives;

import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import org.bytedeco.javacpp.annotation.Index;
import org.bytedeco.javacpp.annotation.Name;
import org.bytedeco.javacpp.annotation.Namespace;
import org.bytedeco.javacpp.annotation.Raw;
import org.sunda.tool.natives.Natives.AdapterKind;
import org.sunda.tool.natives.Natives.By;
import org.sunda.tool.natives.Natives.Kind;
import org.sunda.tool.natives.Natives.Role;
import org.sunda.tool.natives.Natives.Value;

/**
 * Writes the C++ expression of one method. {@code @Index(function = "at") Row put(long i, int x)}
 * is {@code self.at(i) = x}.
 */
final class Calls {
  /** These are written between their operands, so that a free function can serve. */
  private static final List<String> INFIX =
      List.of("=", "+", "-", "*", "/", "%", "==", "!=", "<", ">", "<=", ">=");

  private final ExecutableElement method;
  private final TypeElement owner;
  private final Behaviour behaviour;
  private final List<Value> parameters;
  private final CppTypes cpp;
  private final Index index;
  // The member, what follows its subscripts, and what ends the expression.
  private final String[] name = {"", "", ""};

  Calls(ExecutableElement method, Behaviour behaviour, List<Value> parameters, CppTypes cpp) {
    this.method = method;
    this.behaviour = behaviour;
    this.parameters = parameters;
    this.cpp = cpp;
    owner = (TypeElement) method.getEnclosingElement();
    index = behaviour.annotation(method, Index.class);
    Name given = behaviour.annotation(method, Name.class);
    String[] parts = given != null ? given.value() : new String[] {method.getSimpleName() + ""};
    System.arraycopy(parts, 0, name, 0, Math.min(parts.length, name.length));
  }

  boolean hasReceiver() {
    Kind kind = cpp.types().kindOf(owner);
    return !JavaTypes.isStatic(method) && (kind == Kind.POINTER || kind == Kind.FUNCTION);
  }

  /** The data member that a getter or setter is plainly for, or nothing. */
  String field() {
    boolean isPlain = index == null && name[1].isEmpty() && name[2].isEmpty() && !setsText();
    return behaviour.isMember() && hasReceiver() && isPlain ? name[0] : "";
  }

  /** A checked one throws for a subscript that is out of bounds. */
  Cpp expression(boolean isChecked) {
    Cpp whole =
        switch (behaviour.role()) {
          case GETTER -> place(parameters.size(), isChecked);
          case SETTER -> assignment(place(parameters.size() - 1, isChecked));
          case CALL -> call(isChecked);
          case CALLBACK -> callback();
          case ALLOCATOR ->
              method.getAnnotation(Name.class) == null
                  ? Cpp.EMPTY
                  : Cpp.of(name[0], name[1], argumentsFrom(0));
          case ARRAY_ALLOCATOR, CALLBACK_ALLOCATOR -> Cpp.EMPTY;
        };
    whole = name[2].isEmpty() ? whole : Cpp.of(whole, name[2]);
    TypeKind result = method.getReturnType().getKind();
    boolean isRaw =
        method.getAnnotation(Raw.class) != null && !result.isPrimitive() && result != TypeKind.VOID;
    return isRaw ? Cpp.of(Cpp.RAW_CALL, ", ", whole).in("sunda::rawResult") : whole;
  }

  /** With {@code @Raw(withEnv = true)}, the two that every JNI function has come first. */
  private Cpp argumentsFrom(int first) {
    Cpp list = Cpp.arguments(first, parameters.size());
    if (Stream.concat(Stream.of(method), method.getParameters().stream())
        .noneMatch(each -> each.getAnnotation(Raw.class) instanceof Raw raw && raw.withEnv())) {
      return Cpp.of("(", list, ")");
    }
    String subject = JavaTypes.isStatic(method) ? "jclass" : "jobject";
    return Cpp.of(
        Cpp.of("(", Cpp.RAW_CALL.in("sunda::JniFrame"), ".environment(), "),
        Cpp.RAW_CALL.in("sunda::subjectOf<" + subject + ">"),
        Cpp.of(first < parameters.size() ? ", " : "", list, ")"));
  }

  private Cpp scoped() {
    return Cpp.of(
        cpp.names().within(owner, behaviour.annotation(method, Namespace.class), name[0]));
  }

  private Cpp subscripted(Cpp base, int count, boolean isChecked) {
    for (int i = 0; i < count; i++) {
      if (index != null && !index.function().isEmpty()) {
        base = Cpp.of(base, ".", Cpp.argument(i).in(index.function()));
      } else if (isChecked) {
        base = Cpp.of(base, ", ", Cpp.argument(i)).in("sunda::element");
      } else {
        base = Cpp.of(base, "[", Cpp.argument(i), "]");
      }
    }
    return Cpp.of(base, name[1]);
  }

  private Cpp place(int count, boolean isChecked) {
    if (!hasReceiver()) {
      return subscripted(scoped(), count, isChecked);
    } else if (index != null) {
      Cpp element = subscripted(Cpp.SUBJECT, count, isChecked);
      return behaviour.isMember() ? Cpp.of(element, ".", name[0]) : element;
    } else if (behaviour.isMember()) {
      return subscripted(Cpp.of(Cpp.SUBJECT, ".", name[0]), count, isChecked);
    }
    Cpp self = count == 0 ? Cpp.SUBJECT : Cpp.SUBJECT.in("sunda::pointerTo");
    return subscripted(self, count, isChecked);
  }

  private boolean setsText() {
    Value value = behaviour.role() == Role.SETTER ? parameters.getLast() : null;
    return value != null
        && value.java().kind() == Kind.STRING
        && value.adapter().kind() == AdapterKind.NONE
        && value.by() != By.REFERENCE;
  }

  private Cpp assignment(Cpp place) {
    Cpp value = Cpp.argument(parameters.size() - 1);
    return setsText()
        ? Cpp.of(place, ", ", value).in("sunda::assignText")
        : Cpp.of(place, " = ", value);
  }

  private Cpp call(boolean isChecked) {
    int count = index == null ? 0 : index.value();
    if (count > parameters.size()) {
      throw new Unbindable("Its @Index is for more parameters than it has. Lower the number.");
    }
    Cpp arguments = argumentsFrom(count);
    if (!hasReceiver()) {
      return Cpp.of(subscripted(scoped(), count, isChecked), arguments);
    } else if (index != null) {
      return Cpp.of(subscripted(Cpp.SUBJECT, count, isChecked), ".", name[0], arguments);
    }
    String symbol = name[0].startsWith("operator") ? name[0].substring("operator".length()) : "";
    return !parameters.isEmpty() && INFIX.contains(symbol.strip())
        ? Cpp.of("(", Cpp.SUBJECT, " ", symbol, " ", arguments, ")")
        : Cpp.of(Cpp.SUBJECT, ".", name[0], name[1], arguments);
  }

  private Cpp callback() {
    if (CppTypes.ownerOf(owner).isEmpty()) {
      return Cpp.of(Cpp.SUBJECT, argumentsFrom(0));
    }
    Cpp member = Cpp.of("(", Cpp.argument(0), ".*", Cpp.SUBJECT, ")");
    if (CppTypes.isCaller(method)) {
      return Cpp.of(member, argumentsFrom(1));
    }
    return parameters.size() == 1 ? member : Cpp.of(member, " = ", Cpp.argument(1));
  }
}
