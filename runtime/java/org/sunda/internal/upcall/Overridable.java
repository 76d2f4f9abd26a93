package org.sunda.internal.upcall;

import java.lang.reflect.Method;
import java.util.Arrays;

/** The Java signature of a method that C++ can call. */
public record Overridable(String name, Class<?>... parameters) {
  /** Whether a class from {@code subclass} up to, but not including, {@code generated} has it. */
  boolean isOverriddenBy(Class<?> subclass, Class<?> generated) {
    for (Class<?> type = subclass; type != generated; type = type.getSuperclass()) {
      for (Method method : type.getDeclaredMethods()) {
        if (method.getName().equals(name)
            && Arrays.equals(method.getParameterTypes(), parameters)) {
          return true;
        }
      }
    }
    return false;
  }
}
