import static org.bytedeco.pytorch.global.torch.*;
import static support.Checks.refused;
import static support.Checks.show;

import java.util.Arrays;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.pytorch.*;

/** Calls as a Python or C++ user would write them, which JavaCPP's preset does not compile. */
public class NaturalCalls {
  public static void main(String[] args) {
    numbers();
    modules();
    sizes();
  }

  private static void numbers() {
    Tensor x = Tensor.create(new float[] {1, 4, 3, 2}, 2, 2);
    show("mul", Text.of(x.mul(2.0)));
    show("an integer keeps the type", Inputs.longs(1, 2).mul(2).scalar_type());
    show("a double does not", Inputs.longs(1, 2).mul(2.0).scalar_type());
    show("argmax", Text.of(x.argmax(1)));
    show("clamp", Text.of(x.clamp(2.0, 3.0)));
    show("slice", Text.of(x.slice(1, 1, 2)));
    show("sum still takes a dimension", Text.of(x.sum(1)));
    show("to a device", x.to(new Device("meta")).is_meta());
    show("which keeps the type", Inputs.longs(1, 2).to(new Device("cpu")).scalar_type());
    System.out.println(x);
  }

  private static void modules() {
    LinearImpl net = new LinearImpl(new LinearOptions(2, 3).bias(false));
    for (Tensor parameter : net.parameters()) {
      show("parameter", Arrays.toString(parameter.shape()));
    }
    net.eval();
    net.train();
    show("training", net.is_training());
    net.forward(ones(1, 2)).sum().backward();
    net.zero_grad();
    show("has a gradient", net.weight().grad().defined());
  }

  private static void sizes() {
    Conv2dImpl oblong = new Conv2dImpl(new Conv2dOptions(1, 2, 3, 5).stride(2, 1).bias(false));
    show("oblong", Arrays.toString(oblong.forward(ones(1, 1, 9, 9)).shape()));
    show("square", Arrays.toString(new Conv2dImpl(1, 2, 3).weight().shape()));
    show("pooled", Arrays.toString(new MaxPool2dImpl(3).forward(ones(1, 9, 9)).shape()));
    refused("three sizes in two dimensions", () -> new Conv2dOptions(1, 2, 3, 3, 3));
    refused("no sizes", () -> new Conv2dOptions(1, 2, new long[0]));
    refused("new LongPointer(1)", () -> new Conv2dOptions(1, 2, new LongPointer(1)));
    refused("new LongPointer(3)", () -> new Conv2dOptions(1, 2, new LongPointer(3)));
    Failures.expect(
        "new LongPointer(2)", "never written", () -> new MaxPool2dImpl(new LongPointer(2)));
    show("two zeros", new Conv2dOptions(1, 2, 3).dilation(new LongPointer(0, 0)).dilation().get(1));
    show("two values", new Conv2dOptions(1, 2, new LongPointer(3, 5)).kernel_size().get(1));
  }
}
