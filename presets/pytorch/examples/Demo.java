import static org.bytedeco.pytorch.global.torch.*;

import java.util.Locale;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.*;
import org.bytedeco.pytorch.Module;

/** Trains a small network to tell three spiral arms apart. */
public class Demo {
  private static final int ARMS = 3;
  private static final int STEPS = 400;

  static final class Net extends Module {
    private final LinearImpl first = register_module("first", new LinearImpl(2, 32));
    private final LinearImpl second = register_module("second", new LinearImpl(32, 32));
    private final LinearImpl last = register_module("last", new LinearImpl(32, ARMS));

    Tensor forward(Tensor points) {
      return last.forward(relu(second.forward(relu(first.forward(points)))));
    }
  }

  record Spirals(Tensor points, Tensor arms) {
    static Spirals sample(int count) {
      Tensor arms = randint(ARMS, new long[] {count});
      Tensor radius = rand(count).mul(new Scalar(0.9)).add(new Scalar(0.1));
      Tensor angle =
          arms.mul(new Scalar(2 * Math.PI / ARMS))
              .add(radius.mul(new Scalar(6)))
              .add(randn(count).mul(new Scalar(0.3)));
      TensorVector coordinates = new TensorVector(radius.mul(angle.cos()), radius.mul(angle.sin()));
      return new Spirals(stack(coordinates, 1), arms);
    }

    float accuracyOf(Net net) {
      try (NoGradGuard guard = new NoGradGuard()) {
        Tensor guesses = net.forward(points).argmax(new LongOptional(1), false);
        return guesses.eq(arms).to(ScalarType.Float).mean().item_float();
      }
    }
  }

  public static void main(String[] args) {
    manual_seed(1);
    Net net = new Net();
    Adam optimiser = new Adam(net.parameters(), new AdamOptions(0.005));
    Spirals unseen = Spirals.sample(1000);
    System.out.println("step   loss  accuracy on unseen points");
    for (int step = 0; step <= STEPS; step++) {
      // The scope frees each step's tensors at once. Without it, the collector would.
      try (PointerScope scope = new PointerScope()) {
        Spirals batch = Spirals.sample(128);
        optimiser.zero_grad();
        Tensor loss = cross_entropy(net.forward(batch.points()), batch.arms());
        loss.backward();
        optimiser.step();
        if (step % 40 == 0) {
          float accuracy = unseen.accuracyOf(net);
          String bar = "#".repeat(Math.round(40 * accuracy));
          System.out.printf(
              Locale.ROOT, "%4d  %.3f  %5.1f%% %s%n", step, loss.item_float(), 100 * accuracy, bar);
        }
      }
    }
  }
}
