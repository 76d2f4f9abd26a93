package bench;

import api.Api;
import api.DoubleVector;
import api.Label;
import api.Point;
import api.Walker;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Threads;

/** SWIG has no scopes, so that row deletes each result. It has no C function pointers to Java. */
public class Calls extends Inputs {
  private Point left = new Point(1, 2);
  private Point right = new Point(3, 4);
  private DoubleVector ramp = Api.ramp(MILLION);
  private Walker counter = new Counter();

  private static final class Counter extends Walker {
    @Override
    public int step(int value) {
      return value + 1;
    }
  }

  @Setup
  public void check() {
    expect(18, staticCall() + objectArgument(), staticCompiled() + objectCompiled());
    expect(9, field() + getter() + resultToCollector().y());
    expect(32 + BATCH + 4097, string() + callbackVirtual() + array());
    expect(RAMP_SUM, vectorSum());
  }

  @Benchmark
  public int staticCall() {
    return Api.add(first, second);
  }

  @Benchmark
  public int staticCompiled() {
    return Api.addCompiled(first, second);
  }

  @Benchmark
  public double objectArgument() {
    return left.dot(right);
  }

  @Benchmark
  public double objectCompiled() {
    return left.dotCompiled(right);
  }

  @Benchmark
  public double field() {
    return left.getX();
  }

  @Benchmark
  public double getter() {
    return left.y();
  }

  @Benchmark
  public void constructAndClose() {
    new Point(first, second).delete();
  }

  @Benchmark
  @Threads(2)
  public void constructOnTwoThreads() {
    constructAndClose();
  }

  @Benchmark
  public void resultInScope() {
    left.plus(right).delete();
  }

  @Benchmark
  public Point resultToCollector() {
    return left.plus(right);
  }

  @Benchmark
  public void destructorClosed() {
    new Label().delete();
  }

  @Benchmark
  public Label destructorToCollector() {
    return new Label();
  }

  @Benchmark
  public int string() {
    return Api.measure(text);
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public int callbackVirtual() {
    return Api.walk(counter, BATCH);
  }

  @Benchmark
  public double array() {
    return Api.ends(values, values.length);
  }

  @Benchmark
  public double vectorSum() {
    double sum = 0;
    for (int i = 0; i < MILLION; i++) {
      sum += ramp.get(i);
    }
    return sum;
  }
}
