import static org.bytedeco.pytorch.global.torch.*;

import java.util.Locale;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.*;
import org.bytedeco.pytorch.Module;

/** A model defined in Java trains to the losses that the same program reaches in C++. */
public class Training {
  static class Net extends Module {
    final LinearImpl hidden = register_module("hidden", new LinearImpl(2, 16));
    final LinearImpl out = register_module("out", new LinearImpl(16, 1));

    Tensor forward(Tensor x) {
      return out.forward(tanh(hidden.forward(x)));
    }
  }

  public static void main(String[] args) {
    manual_seed(7);
    Net net = new Net();
    Tensor x = randn(256, 2);
    Tensor y = x.select(1, 0).mul(x.select(1, 1)).unsqueeze(1);
    SGD optimizer = new SGD(net.parameters(), new SGDOptions(0.1));
    for (int step = 0; step <= 300; step++) {
      try (PointerScope scope = new PointerScope()) {
        optimizer.zero_grad();
        Tensor loss = mse_loss(net.forward(x), y);
        loss.backward();
        optimizer.step();
        if (step % 100 == 0) {
          System.out.printf(Locale.ROOT, "step %d loss %.3f%n", step, loss.item_float());
          System.gc();
        }
      }
    }
  }
}
