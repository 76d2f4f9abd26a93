package org.sunda.tool.natives;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.bytedeco.javacpp.annotation.CriticalRegion;
import org.bytedeco.javacpp.annotation.NoDeallocator;
import org.bytedeco.javacpp.annotation.Virtual;
import org.sunda.tool.natives.Natives.Adapter;
import org.sunda.tool.natives.Natives.By;
import org.sunda.tool.natives.Natives.JavaType;
import org.sunda.tool.natives.Natives.Kind;
import org.sunda.tool.natives.Natives.Method;
import org.sunda.tool.natives.Natives.Role;
import org.sunda.tool.natives.Natives.Value;

/** Describes the methods of one class that lead to C++, or that C++ calls. */
final class Methods {
  private final TypeElement owner;
  private final CppTypes cpp;
  private final JavaTypes types;
  private final Map<String, List<ExecutableElement>> natives;

  Methods(TypeElement owner, CppTypes cpp) {
    this.owner = owner;
    this.cpp = cpp;
    types = cpp.types();
    natives =
        JavaTypes.methodsOf(owner).stream()
            .filter(JavaTypes::isNative)
            .collect(Collectors.groupingBy(Methods::familyOf));
  }

  /** The same for methods that may be a getter and its setter. */
  private static String familyOf(ExecutableElement method) {
    String name = method.getSimpleName().toString();
    return name.equals("put") ? "get" : name;
  }

  boolean isWanted(ExecutableElement method) {
    boolean isAbstract = method.getModifiers().contains(Modifier.ABSTRACT);
    return JavaTypes.isNative(method)
        || (isAbstract && method.getAnnotation(Virtual.class) != null)
        || (isFunction() && !natives.isEmpty() && method == cpp.callerOf(owner).orElse(null));
  }

  private boolean isFunction() {
    return types.kindOf(owner) == Kind.FUNCTION;
  }

  Method describe(ExecutableElement method) {
    try {
      return describe(method, behaviourOf(method));
    } catch (Unbindable e) {
      return unbound(method, e.getMessage());
    }
  }

  private Behaviour behaviourOf(ExecutableElement method) {
    if (!isFunction() || JavaTypes.isStatic(method)) {
      return Behaviour.of(method, natives.getOrDefault(familyOf(method), List.of()), types);
    } else if (CppTypes.isCaller(method)
        || CppTypes.isAccessor(method, owner, "get")
        || CppTypes.isAccessor(method, owner, "put")) {
      return new Behaviour(Role.CALLBACK, false, null);
    } else if (method.getSimpleName().toString().startsWith("allocate")
        && method.getParameters().isEmpty()) {
      return new Behaviour(Role.CALLBACK_ALLOCATOR, false, null);
    }
    throw new Unbindable(
        "The native methods of a FunctionPointer are allocate() and call(). Remove this one.");
  }

  private Method describe(ExecutableElement method, Behaviour behaviour) {
    List<Value> parameters = parametersOf(method, behaviour);
    Role role = behaviour.role();
    boolean isAccessor = role == Role.GETTER || role == Role.SETTER;
    if (isAccessor && parameters.size() > 1 && parameters.getFirst().java().kind() == Kind.ARRAY) {
      throw new Unbindable(
          "It copies between an array and C++'s memory. Write it in Java, with a typed pointer.");
    }
    Calls calls = new Calls(method, behaviour, parameters, cpp);
    boolean allocates = role == Role.ALLOCATOR || role == Role.ARRAY_ALLOCATOR;
    if (allocates && !calls.hasReceiver()) {
      throw new Unbindable("It allocates an object, so its class must extend Pointer.");
    }
    Virtual virtual = method.getAnnotation(Virtual.class);
    String name = method.getSimpleName().toString();
    return new Method(
        name,
        role,
        JavaTypes.isNative(method),
        JavaTypes.isStatic(method),
        calls.hasReceiver(),
        Stream.of(method, owner).allMatch(each -> each.getAnnotation(NoDeallocator.class) == null),
        method.getAnnotation(CriticalRegion.class) != null,
        virtual == null || role != Role.CALL
            ? ""
            : virtual.method().isEmpty() ? name : virtual.method(),
        calls.field(),
        // An allocator's annotations are about the object that it makes.
        Values.of(allocates ? owner.asType() : method.getReturnType(), method, "", cpp),
        parameters,
        calls.expression(false).pieces(),
        calls.expression(true).pieces(),
        "");
  }

  private List<Value> parametersOf(ExecutableElement method, Behaviour behaviour) {
    boolean isOfMember = behaviour.role() == Role.CALLBACK && !CppTypes.ownerOf(owner).isEmpty();
    if (isOfMember && method.getParameters().isEmpty()) {
      throw new Unbindable("It is of a pointer to a member, so it must take the object first.");
    }
    List<Value> values = new ArrayList<>();
    for (VariableElement parameter : method.getParameters()) {
      String name = parameter.getSimpleName().toString();
      boolean isSet =
          behaviour.role() == Role.SETTER && parameter == method.getParameters().getLast();
      Element annotated = isSet && behaviour.partner() != null ? behaviour.partner() : parameter;
      values.add(
          isOfMember && values.isEmpty()
              ? Values.object(parameter, name, cpp)
              : Values.of(parameter.asType(), annotated, name, cpp));
    }
    return values;
  }

  /** It has just enough for a message to name it. */
  private Method unbound(ExecutableElement method, String problem) {
    List<Value> parameters = types.parametersOf(method).stream().map(Methods::named).toList();
    return new Method(
        method.getSimpleName().toString(),
        Role.CALL,
        true,
        JavaTypes.isStatic(method),
        false,
        true,
        false,
        "",
        "",
        named(types.nameOf(method.getReturnType())),
        parameters,
        List.of(),
        List.of(),
        problem);
  }

  private static Value named(String type) {
    JavaType java = new JavaType(Kind.OTHER, "", List.of(type), "");
    return new Value(
        java, "", By.POINTER, "", "", List.of(), List.of(), false, false, Adapter.NONE);
  }
}
