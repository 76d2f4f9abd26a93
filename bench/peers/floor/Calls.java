package bench;

import static bench.Adder.link;
import static java.lang.foreign.FunctionDescriptor.of;
import static java.lang.foreign.FunctionDescriptor.ofVoid;
import static java.lang.foreign.Linker.Option.critical;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.charset.StandardCharsets;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Threads;

/** Constant handles on bare addresses, with no check and no owner: the least that Java can do. */
@SuppressWarnings("restricted")
public class Calls extends Inputs {
  private static final FunctionDescriptor PRODUCT = of(JAVA_DOUBLE, JAVA_LONG, JAVA_LONG);
  private static final FunctionDescriptor ELEMENTS = of(JAVA_DOUBLE, ADDRESS, JAVA_INT);
  private static final MethodHandle ADD =
      link("add", of(JAVA_INT, JAVA_INT, JAVA_INT), critical(false));
  private static final MethodHandle DOT = link("dot", PRODUCT, critical(false));
  private static final MethodHandle DOT_COMPILED = link("dotCompiled", PRODUCT);
  private static final MethodHandle NEW = link("newPoint", of(JAVA_LONG, JAVA_DOUBLE, JAVA_DOUBLE));
  private static final MethodHandle PLUS = link("plus", of(JAVA_LONG, JAVA_LONG, JAVA_LONG));
  private static final MethodHandle DELETE = link("deletePoint", ofVoid(JAVA_LONG));
  private static final MethodHandle MEASURE = link("measure", of(JAVA_INT, JAVA_LONG, JAVA_INT));
  private static final MethodHandle ENDS = link("ends", ELEMENTS);
  private static final MethodHandle ENDS_CRITICAL = link("ends", ELEMENTS, critical(true));
  private static final MethodHandle REPEAT = link("repeat", of(JAVA_INT, JAVA_LONG, JAVA_INT));
  private static final MethodHandle RAMP = link("rampData", of(JAVA_LONG, JAVA_INT));
  private static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  private MemorySegment scratch = Arena.global().allocate(JAVA_DOUBLE, values.length);
  private long point;
  private long other;
  private long step;
  private long elements;

  private static int next(int value) {
    return value + 1;
  }

  @Setup
  public void check() throws Throwable {
    point = (long) NEW.invokeExact(1.0, 2.0);
    other = (long) NEW.invokeExact(3.0, 4.0);
    elements = (long) RAMP.invokeExact(MILLION);
    FunctionDescriptor shape = of(JAVA_INT, JAVA_INT);
    MethodHandle next =
        MethodHandles.lookup().findStatic(Calls.class, "next", shape.toMethodType());
    step = Linker.nativeLinker().upcallStub(next, shape, Arena.global()).address();
    expect(18, staticCall() + objectArgument(), staticCompiled() + objectCompiled());
    expect(1 + 32 + BATCH, field() + string() + callbackPointer());
    expect(4097, array(), arrayCritical());
    expect(RAMP_SUM, vectorSum());
  }

  @Benchmark
  public int staticCall() throws Throwable {
    return (int) ADD.invokeExact(first, second);
  }

  @Benchmark
  public int staticCompiled() {
    return Adder.add(first, second);
  }

  @Benchmark
  public double objectArgument() throws Throwable {
    return (double) DOT.invokeExact(point, other);
  }

  @Benchmark
  public double objectCompiled() throws Throwable {
    return (double) DOT_COMPILED.invokeExact(point, other);
  }

  @Benchmark
  public double field() {
    return MEMORY.get(JAVA_DOUBLE, point);
  }

  @Benchmark
  public void constructAndClose() throws Throwable {
    DELETE.invokeExact((long) NEW.invokeExact((double) first, (double) second));
  }

  @Benchmark
  @Threads(2)
  public void constructOnTwoThreads() throws Throwable {
    constructAndClose();
  }

  @Benchmark
  public void resultInScope() throws Throwable {
    DELETE.invokeExact((long) PLUS.invokeExact(point, other));
  }

  @Benchmark
  public int string() throws Throwable {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    MemorySegment.copy(bytes, 0, scratch, JAVA_BYTE, 0, bytes.length);
    return (int) MEASURE.invokeExact(scratch.address(), bytes.length);
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public int callbackPointer() throws Throwable {
    return (int) REPEAT.invokeExact(step, BATCH);
  }

  @Benchmark
  public double array() throws Throwable {
    MemorySegment.copy(values, 0, scratch, JAVA_DOUBLE, 0, values.length);
    return (double) ENDS.invokeExact(scratch, values.length);
  }

  @Benchmark
  public double arrayCritical() throws Throwable {
    return (double) ENDS_CRITICAL.invokeExact(MemorySegment.ofArray(values), values.length);
  }

  @Benchmark
  public double vectorSum() {
    MemorySegment ramp = MEMORY.asSlice(elements, (long) MILLION * Double.BYTES);
    double sum = 0;
    for (int i = 0; i < MILLION; i++) {
      sum += ramp.getAtIndex(JAVA_DOUBLE, i);
    }
    return sum;
  }
}
