package bench;

import static api.global.api.ramp;

import api.DoubleVector;
import java.nio.DoubleBuffer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** What only Sunda's binding can do. */
public class Views extends Inputs {
  private DoubleVector vector = ramp(MILLION);

  @Setup
  public void check() {
    expect(RAMP_SUM, vectorView());
  }

  @Benchmark
  public double vectorView() {
    DoubleBuffer elements = vector.data().asBuffer();
    double sum = 0;
    for (int i = 0; i < elements.limit(); i++) {
      sum += elements.get(i);
    }
    return sum;
  }
}
