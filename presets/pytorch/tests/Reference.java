import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.Tensor;

/** The tensors that a script of reference/ computed in Python. Each difference is printed. */
final class Reference {
  /** Leaves room for another processor's rounding. */
  private static final double TOLERANCE = 2e-4;

  /** {@code kind} is the element type and the shape, as in {@code Float[2,3]}. */
  private record Values(String kind, double[] numbers) {
    static Values of(Tensor tensor) {
      String shape = Arrays.toString(tensor.shape()).replace(" ", "");
      return new Values(tensor.scalar_type().intern().name() + shape, Text.elements(tensor));
    }

    boolean isCloseTo(Values expected) {
      boolean isClose = kind.equals(expected.kind);
      for (int i = 0; isClose && i < numbers.length; i++) {
        double wanted = expected.numbers[i];
        isClose = Math.abs(numbers[i] - wanted) <= TOLERANCE * (1 + Math.abs(wanted));
      }
      return isClose;
    }

    @Override
    public String toString() {
      return kind + " " + Arrays.toString(numbers);
    }
  }

  private final Map<String, Values> expected = new LinkedHashMap<>();
  private final Set<String> compared = ConcurrentHashMap.newKeySet();

  Reference(String testsFolder, String script) throws IOException {
    for (String line : Files.readAllLines(Path.of(testsFolder, "reference", script + ".values"))) {
      String[] words = line.split(" ");
      double[] numbers = Arrays.stream(words).skip(2).mapToDouble(Double::parseDouble).toArray();
      expected.put(words[0], new Values(words[1], numbers));
    }
  }

  void check(String name, Tensor tensor) {
    compared.add(name);
    Values actual = Values.of(tensor);
    Values wanted = expected.get(name);
    if (wanted == null || !actual.isCloseTo(wanted)) {
      System.out.println(name + " is " + actual + ", and in Python " + wanted);
    }
  }

  /** Computes in a scope of its own. One failure does not hide the next. */
  void check(String name, Supplier<Tensor> computation) {
    try (PointerScope scope = new PointerScope()) {
      check(name, computation.get());
    } catch (RuntimeException e) {
      compared.add(name);
      report(name, e);
    }
  }

  static void report(String name, RuntimeException failure) {
    System.out.println(name + " threw " + failure.toString().lines().findFirst().orElseThrow());
  }

  /** Prints what Python computed and Java did not, and returns the names of the rest. */
  Set<String> finish() {
    for (String name : expected.keySet()) {
      if (!compared.contains(name)) {
        System.out.println(name + " was not computed");
      }
    }
    return compared;
  }
}
