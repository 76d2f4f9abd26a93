import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.util.stream.Stream;

/** Calls the C library's functions on ints and addresses. A negative result throws. */
final class Libc {
  private Libc() {}

  @SuppressWarnings("restricted")
  static int call(String name, Object... arguments) {
    MemoryLayout[] layouts =
        Stream.of(arguments)
            .map(each -> each instanceof Integer ? JAVA_INT : ADDRESS)
            .toArray(MemoryLayout[]::new);
    Linker linker = Linker.nativeLinker();
    int result;
    try {
      result =
          (int)
              linker
                  .downcallHandle(
                      linker.defaultLookup().findOrThrow(name),
                      FunctionDescriptor.of(JAVA_INT, layouts))
                  .invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
    if (result < 0) {
      throw new IllegalStateException(name + " failed");
    }
    return result;
  }
}
