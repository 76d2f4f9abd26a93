package org.bytedeco.pytorch;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Objects;

/** Calls a module's own {@code forward}, which {@link Module} cannot declare for it. */
final class JavaForward {
  private JavaForward() {}

  static AnyModule of(Module module) {
    MethodHandle forward =
        find(Objects.requireNonNull(module, "module is null").getClass()).bindTo(module);
    return Module.anyModuleOf(module, input -> call(forward, input));
  }

  private static MethodHandle find(Class<?> type) {
    for (Class<?> each = type; each != Module.class; each = each.getSuperclass()) {
      for (Method method : each.getDeclaredMethods()) {
        if (isForward(method)) {
          try {
            method.setAccessible(true);
            return MethodHandles.lookup().unreflect(method);
          } catch (IllegalAccessException e) {
            throw new IllegalArgumentException("Make " + method + " public", e);
          }
        }
      }
    }
    throw new IllegalArgumentException(
        type.getName() + " has no forward method. Declare: Tensor forward(Tensor input)");
  }

  private static boolean isForward(Method method) {
    return method.getName().equals("forward")
        && !Modifier.isStatic(method.getModifiers())
        && method.getReturnType() == Tensor.class
        && method.getParameterCount() == 1
        && method.getParameterTypes()[0] == Tensor.class;
  }

  private static Tensor call(MethodHandle forward, Tensor input) {
    try {
      // The argument is C++'s, and ends with the call. The module may keep this one.
      return (Tensor) forward.invoke(new Tensor(input));
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }
}
