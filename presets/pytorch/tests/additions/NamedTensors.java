import static org.bytedeco.pytorch.global.torch.*;
import static support.Checks.show;

import java.util.Arrays;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.bytedeco.pytorch.*;

/** Dimensions have names. JavaCPP offers no way to fill a {@code DimnameVector}. */
public class NamedTensors {
  public static void main(String[] args) {
    Tensor plain = Tensor.create(new float[] {0, 1, 2, 3, 4, 5}, 2, 3);
    Tensor named = plain.refine_names(names("N", "C"));
    show("has names", plain.has_names() + " " + named.has_names());
    describe("refined", named);
    describe("sum", named.sum(names("C")));
    describe("select", named.select(name("C"), 2));
    describe("aligned", named.align_to(names("C", "H", "N")));
    describe("flattened", named.flatten(names("N", "C"), name("all")));
    describe("propagated", named.mul(plain));
    describe("factory", zeros(new long[] {1, 2}, new DimnameListOptional(names("H", "W"))));
    describe(
        "renamed",
        named.rename(new DimnameListOptional(new DimnameVector(Dimname.wildcard(), name("K")))));
    Failures.expect(
        "other names", "do not match", () -> named.add(plain.refine_names(names("N", "W"))));
    Failures.expect("unknown name", "Name 'W' not found", () -> named.sum(names("W")));
  }

  private static void describe(String what, Tensor tensor) {
    DimnameArrayRef names = tensor.names();
    var words =
        LongStream.range(0, names.size())
            .mapToObj(i -> names.get(i).symbol().toUnqualString().getString())
            .toList();
    Tensor unnamed = tensor.rename(new DimnameListOptional());
    show(what, words + " " + Arrays.toString(tensor.shape()) + " " + Text.of(unnamed));
  }

  private static Dimname name(String word) {
    return Dimname.fromSymbol(Symbol.dimname(word));
  }

  private static DimnameVector names(String... words) {
    return new DimnameVector(Stream.of(words).map(NamedTensors::name).toArray(Dimname[]::new));
  }
}
