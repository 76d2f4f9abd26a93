import org.bytedeco.javacpp.Pointer;
import org.bytedeco.pytorch.internal.StandardStreams;

class Preset {
  /** Returns {@code std::cin}. */
  public static Pointer cin() {
    return StandardStreams.input();
  }

  /** Returns {@code std::cout}. */
  public static Pointer cout() {
    return StandardStreams.output();
  }

  /** Returns {@code std::cerr}. */
  public static Pointer cerr() {
    return StandardStreams.errors();
  }

  /** Returns {@code std::clog}. */
  public static Pointer clog() {
    return StandardStreams.log();
  }
}
