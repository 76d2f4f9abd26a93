package bench;

import static api.global.api.add;
import static api.global.api.addCompiled;
import static api.global.api.ends;
import static api.global.api.endsCritical;
import static api.global.api.endsCriticalInBoth;
import static api.global.api.measure;
import static api.global.api.ramp;
import static api.global.api.repeat;
import static api.global.api.walk;

import api.DoubleVector;
import api.Label;
import api.Point;
import api.Step;
import api.Walker;
import org.bytedeco.javacpp.PointerScope;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.infra.Blackhole;

/** This one source is compiled against Sunda's binding and against JavaCPP's. */
public class Calls extends Inputs {
  private Point point = new Point(1, 2);
  private Point other = new Point(3, 4);
  private DoubleVector vector = ramp(MILLION);

  private Step step =
      new Step() {
        @Override
        public int call(int value) {
          return value + 1;
        }
      };

  private Walker walker =
      new Walker() {
        @Override
        public int step(int value) {
          return value + 1;
        }
      };

  @Setup
  public void check() {
    expect(7, staticCall(), staticCompiled());
    expect(11, objectArgument(), objectCompiled());
    expect(1, field());
    expect(2, getter());
    expect(6, resultToCollector().y());
    expect(32, string());
    expect(BATCH, callbackPointer(), callbackVirtual());
    expect(4097, array(), arrayCritical(), arrayCriticalInBoth());
    expect(RAMP_SUM, vectorSum());
  }

  @Benchmark
  public int staticCall() {
    return add(first, second);
  }

  @Benchmark
  public int staticCompiled() {
    return addCompiled(first, second);
  }

  @Benchmark
  public double objectArgument() {
    return point.dot(other);
  }

  @Benchmark
  public double objectCompiled() {
    return point.dotCompiled(other);
  }

  @Benchmark
  public double field() {
    return point.x();
  }

  @Benchmark
  public double getter() {
    return point.y();
  }

  @Benchmark
  public void constructAndClose() {
    new Point(first, second).close();
  }

  @Benchmark
  @Threads(2)
  public void constructOnTwoThreads() {
    new Point(first, second).close();
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public void resultInScope(Blackhole sink) {
    try (PointerScope ignored = new PointerScope()) {
      for (int i = 0; i < BATCH; i++) {
        sink.consume(point.plus(other));
      }
    }
  }

  @Benchmark
  public Point resultToCollector() {
    return point.plus(other);
  }

  @Benchmark
  public void destructorClosed() {
    new Label().close();
  }

  @Benchmark
  public Label destructorToCollector() {
    return new Label();
  }

  @Benchmark
  public int string() {
    return measure(text);
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public int callbackPointer() {
    return repeat(step, BATCH);
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public int callbackVirtual() {
    return walk(walker, BATCH);
  }

  @Benchmark
  public double array() {
    return ends(values, values.length);
  }

  @Benchmark
  public double arrayCritical() {
    return endsCritical(values, values.length);
  }

  @Benchmark
  public double arrayCriticalInBoth() {
    return endsCriticalInBoth(values, values.length);
  }

  @Benchmark
  public double vectorSum() {
    double sum = 0;
    for (long i = 0, size = vector.size(); i < size; i++) {
      sum += vector.get(i);
    }
    return sum;
  }
}
