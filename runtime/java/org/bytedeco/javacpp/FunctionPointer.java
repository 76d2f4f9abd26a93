package org.bytedeco.javacpp;

/** The base of the classes that stand for a C function pointer or a {@code std::function}. */
public abstract class FunctionPointer extends Pointer {
  protected FunctionPointer() {}

  protected FunctionPointer(Pointer p) {
    super(p);
  }
}
