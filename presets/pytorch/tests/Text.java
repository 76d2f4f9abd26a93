import static org.bytedeco.pytorch.global.torch.*;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import org.bytedeco.pytorch.Tensor;

/** Prints tensors whose elements are exact on every processor. */
final class Text {
  private Text() {}

  static String of(Tensor tensor) {
    return Arrays.toString(elements(tensor));
  }

  static double[] elements(Tensor tensor) {
    double[] elements = new double[(int) tensor.numel()];
    try (Tensor flat = tensor.detach().to(ScalarType.Double).contiguous()) {
      flat.<DoubleBuffer>createBuffer().get(elements);
    }
    return elements;
  }
}
