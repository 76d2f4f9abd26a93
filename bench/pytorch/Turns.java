package bench;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;

/**
 * Runs Java's and C++'s loops in turns of milliseconds, and prints Java's time over C++'s for each
 * second. A machine's speed drifts by more than they differ, and this way both see the same drift.
 */
@SuppressWarnings("restricted")
public final class Turns {
  private static final int WARMING_SECONDS = 5;
  private static final int SECONDS = 5;

  private Turns() {}

  public static void main(String[] args) throws Throwable {
    Tensors tensors = new Tensors();
    SymbolLookup library = SymbolLookup.libraryLookup(Path.of(args[0]), Arena.global());
    compare("tensorAdd", tensors::tensorAdd, library, 5_000);
    compare("trainingStep", tensors::trainingStep, library, 30);
  }

  private static void compare(String name, Runnable java, SymbolLookup library, int times)
      throws Throwable {
    FunctionDescriptor shape = FunctionDescriptor.ofVoid(ValueLayout.JAVA_INT);
    MethodHandle cpp = Linker.nativeLinker().downcallHandle(library.findOrThrow(name), shape);
    for (int second = -WARMING_SECONDS; second < SECONDS; second++) {
      long inJava = 0;
      long inCpp = 0;
      while (inJava + inCpp < 1_000_000_000) {
        long start = System.nanoTime();
        for (int i = 0; i < times; i++) {
          java.run();
        }
        long middle = System.nanoTime();
        cpp.invokeExact(times);
        inJava += middle - start;
        inCpp += System.nanoTime() - middle;
      }
      if (second >= 0) {
        System.out.println(name + "InTurns " + (double) inJava / inCpp);
      }
    }
  }
}
