import java.util.Objects;

/** What the programs here check with. A failure ends the JVM with a status other than zero. */
final class Expect {
  private Expect() {}

  static void that(boolean holds, String what) {
    if (!holds) throw new AssertionError(what);
  }

  static void equal(Object expected, Object actual, String what) {
    that(Objects.equals(expected, actual), what + ": expected " + expected + ", got " + actual);
  }

  static <T extends Throwable> T thrown(Class<T> type, Runnable action) {
    try {
      action.run();
    } catch (Throwable thrown) {
      if (!type.isInstance(thrown)) throw new AssertionError("expected " + type, thrown);
      return type.cast(thrown);
    }
    throw new AssertionError("expected " + type);
  }

  static void allFreed() throws InterruptedException {
    equal(0, support.Checks.settled(demo.global.api::aliveCount, 0), "C++ objects left");
  }
}
