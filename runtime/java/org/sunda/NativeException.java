package org.sunda;

import java.util.List;
import java.util.function.Supplier;
import org.bytedeco.javacpp.Pointer;

/**
 * An exception that C++ threw. Its message is that of {@code what()}, and its cause is the
 * exception that was nested in it, if any.
 */
public class NativeException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The name of the C++ type. */
  private final String cppType;

  /** The names of its public bases, direct or not. */
  private final String[] cppBases;

  private final transient Supplier<Pointer> thrown;

  public NativeException(String message, String cppType) {
    this(message, cppType, List.of(), null);
  }

  /** {@code thrown} is null if the C++ type has no Java class. */
  public NativeException(
      String message, String cppType, List<String> cppBases, Supplier<Pointer> thrown) {
    super(message);
    this.cppType = cppType;
    this.cppBases = cppBases.toArray(new String[0]);
    this.thrown = thrown;
  }

  /** Returns the name of the C++ type that was thrown, such as {@code std::out_of_range}. */
  public String cppType() {
    return cppType;
  }

  /**
   * Returns whether the C++ type has this name or a public base that does, such as {@code
   * std::logic_error}. It needs no Java class.
   */
  public boolean isA(String cppName) {
    // One that an earlier release serialised has no bases.
    return cppName.equals(cppType) || (cppBases != null && List.of(cppBases).contains(cppName));
  }

  /**
   * Returns the object that C++ threw, as the most derived class that the binding has for it; or
   * null if it has none. The object belongs to no scope. It is freed by its {@code close()}, or
   * once neither it nor this exception is reachable.
   */
  public Pointer thrown() {
    return thrown == null ? null : thrown.get();
  }

  @Override
  public String toString() {
    return getClass().getName() + " (" + cppType + "): " + getMessage();
  }
}
