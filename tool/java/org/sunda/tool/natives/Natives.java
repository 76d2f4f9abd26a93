package org.sunda.tool.natives;

import java.util.List;

/**
 * The C++ that {@code native} methods stand for, by JavaCPP's conventions. It has the shape of
 * {@code compiler/api/natives.hpp}, which says what each component means.
 */
public record Natives(List<Natives.JavaClass> classes) {
  /** Text, and then a hole. */
  public record Piece(String text, int hole) {}

  /** What a Java type is to C++. */
  public enum Kind {
    VOID,
    PRIMITIVE,
    ENUM,
    STRING,
    ARRAY,
    BUFFER,
    POINTER,
    FUNCTION,
    OTHER
  }

  /** An erased type. */
  public record JavaType(Kind kind, String packageName, List<String> names, String primitive) {}

  /** Which {@code By} annotation a value has. */
  public enum By {
    POINTER,
    VALUE,
    REFERENCE,
    MOVE,
    POINTER_POINTER,
    POINTER_REFERENCE
  }

  /** Whose adapter a value has. */
  public enum AdapterKind {
    NONE,
    STRING,
    SMART_POINTER,
    CONTAINER,
    USERS
  }

  /** The C++ class that converts a value. */
  public record Adapter(AdapterKind kind, String type, String adapted, boolean isConst) {
    static final Adapter NONE = new Adapter(AdapterKind.NONE, "", "", false);
  }

  /** A parameter or a result. */
  public record Value(
      JavaType java,
      String name,
      By by,
      String natural,
      String cast,
      List<Piece> passing,
      List<Piece> taking,
      boolean hasNullValue,
      boolean isUtf16,
      Adapter adapter) {}

  /** What a method does. */
  public enum Role {
    CALL,
    GETTER,
    SETTER,
    ALLOCATOR,
    ARRAY_ALLOCATOR,
    CALLBACK_ALLOCATOR,
    CALLBACK
  }

  /** A method that is {@code native}, or that C++ calls. */
  public record Method(
      String name,
      Role role,
      boolean isNative,
      boolean isStatic,
      boolean hasReceiver,
      boolean hasDeallocator,
      boolean isCritical,
      String override,
      String field,
      Value result,
      List<Value> parameters,
      List<Piece> call,
      List<Piece> checkedCall,
      String problem) {}

  /** A method's or constructor's name, and the binary names of its parameters' types. */
  public record Signature(String name, List<String> parameters) {}

  /** Where a class comes from. */
  public enum Origin {
    DECLARED,
    GENERATED,
    FOREIGN
  }

  /** A class that has such methods, or that they mention. */
  public record JavaClass(
      JavaType java,
      Origin origin,
      String cpp,
      List<String> superclasses,
      List<Method> methods,
      List<Signature> handWritten) {}
}
