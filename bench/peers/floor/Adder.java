package bench;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;

@SuppressWarnings("restricted")
final class Adder {
  private static final SymbolLookup LIBRARY =
      SymbolLookup.libraryLookup(
          Path.of(System.getProperty("java.library.path"), "libfloor.so"), Arena.global());
  private static final MethodHandle ADD =
      link("addCompiled", FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT));

  private Adder() {}

  static MethodHandle link(String name, FunctionDescriptor shape, Linker.Option... options) {
    return Linker.nativeLinker().downcallHandle(LIBRARY.findOrThrow(name), shape, options);
  }

  static int add(int a, int b) {
    try {
      return (int) ADD.invokeExact(a, b);
    } catch (Throwable thrown) {
      throw new IllegalStateException(thrown);
    }
  }
}
