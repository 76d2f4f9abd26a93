package org.sunda;

/** An exception that C++ threw. Its message is that of {@code what()}. */
public class NativeException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The name of the C++ type. */
  private final String cppType;

  public NativeException(String message, String cppType) {
    super(message);
    this.cppType = cppType;
  }

  /** Returns the name of the C++ type that was thrown, such as {@code std::out_of_range}. */
  public String cppType() {
    return cppType;
  }

  @Override
  public String toString() {
    return getClass().getName() + " (" + cppType + "): " + getMessage();
  }
}
