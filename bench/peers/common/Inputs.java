package bench;

import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** What every peer's benchmarks are given, and the results that they must come to. */
@State(Scope.Thread)
public abstract class Inputs {
  /** How many callbacks one call makes, and how many results one scope holds. */
  static final int BATCH = 100;

  static final int MILLION = 1_000_000;
  static final double RAMP_SUM = MILLION * (MILLION - 1.0) / 2;

  // Not final, so that the JIT cannot fold them.
  int first = 3;
  int second = 4;
  String text = "thirty-two characters of a label";
  double[] values = IntStream.rangeClosed(1, 4096).asDoubleStream().toArray();

  Inputs() {}

  static void expect(double expected, double... results) {
    for (double result : results) {
      if (result != expected) {
        throw new IllegalStateException("Expected " + expected + ", but got " + result);
      }
    }
  }
}
