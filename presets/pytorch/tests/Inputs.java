import java.util.Arrays;
import java.util.stream.Stream;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.pytorch.*;
import org.bytedeco.pytorch.Module;

/** Inputs and weights that reference/common.py makes too, with no random generator. */
class Inputs {
  final Tensor x = wave(1, 3, 4);
  final Tensor line = wave(2, 1, 2, 5);
  final Tensor image = wave(3, 1, 2, 3, 4);
  final Tensor volume = wave(4, 1, 2, 2, 2, 4);
  final Tensor sequence = wave(5, 3, 1, 4);

  /** Irregular values between -1 and 1. */
  static float[] waveValues(int phase, int count) {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = (float) Math.sin(phase + i + 0.7 * i * i);
    }
    return values;
  }

  static Tensor wave(int phase, long... shape) {
    long count = Arrays.stream(shape).reduce(1, Math::multiplyExact);
    return Tensor.create(waveValues(phase, (int) count), shape);
  }

  /** Replaces the random weights. They go by name, since Python may list them in another order. */
  static <M extends Module> M withKnownWeights(M module) {
    StringTensorDict parameters = module.named_parameters();
    StringVector keys = parameters.keys();
    int phase = 10;
    try (NoGradGuard guard = new NoGradGuard()) {
      for (String name : Stream.of(keys.get()).map(BytePointer::getString).sorted().toList()) {
        Tensor parameter = parameters.get(name);
        parameter.copy_(wave(phase++, parameter.shape()).mul(new Scalar(0.5)));
      }
    }
    return module;
  }

  static Tensor longs(long... values) {
    return Tensor.create(values, new long[] {values.length});
  }

  static LongVector vector(long... values) {
    return new LongVector(values);
  }

  /** One pooled value in each of two channels. */
  static Tensor peaks(int dimensions) {
    return wave(6, Arrays.copyOf(new long[] {1, 2, 1, 1, 1}, 2 + dimensions));
  }

  /** Where the {@link #peaks} came from. */
  static Tensor places(int dimensions) {
    return longs(1, 0).view_as(peaks(dimensions));
  }

  /** A fixed-size argument. With one value, {@code new LongPointer} would take it as a length. */
  static LongPointer sizes(long... values) {
    return new LongPointer(values);
  }

  /** The first of some adjacent optionals, which is how adaptive pooling takes its sizes. */
  static LongOptional optionalSizes(long... values) {
    LongOptional[] sizes =
        Arrays.stream(values).mapToObj(LongOptional::new).toArray(LongOptional[]::new);
    return new LongOptionalVector(sizes).front();
  }
}
