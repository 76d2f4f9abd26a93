import static org.bytedeco.pytorch.global.torch.*;

import java.util.Locale;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.*;

/** Trains through a step function, with a penalty on the slope of the layers after it. */
public class CustomGradients {
  /** The sign of x. Its true gradient is zero, so this passes one straight through near 0. */
  static final class StraightThrough extends AutogradFunction {
    @Override
    public TensorVector forward(AutogradContext context, TensorVector inputs) {
      context.save_for_backward(inputs);
      return new TensorVector(inputs.get(0).sign());
    }

    @Override
    public TensorVector backward(AutogradContext context, TensorVector gradients) {
      Tensor x = context.get_saved_variables().get(0);
      return new TensorVector(gradients.get(0).mul(x.abs().le(1.0)));
    }
  }

  /** How far the critic's slope at each point is from 1. It can itself be differentiated. */
  static Tensor gradientPenalty(SequentialImpl critic, Tensor points) {
    Tensor x = points.detach().requires_grad_(true);
    TensorVector score = new TensorVector(critic.forward(x).sum());
    boolean createGraph = true;
    Tensor slopes = grad(score, new TensorVector(x), null, null, createGraph).get(0);
    return slopes.square().sum(1).sqrt().sub(1.0).square().mean();
  }

  static SequentialImpl critic(long inputs) {
    SequentialImpl critic = new SequentialImpl();
    critic.push_back(new LinearImpl(inputs, 8));
    critic.push_back(new TanhImpl());
    critic.push_back(new LinearImpl(8, 1));
    return critic;
  }

  public static void main(String[] args) {
    manual_seed(1);
    LinearImpl encoder = new LinearImpl(2, 16);
    SequentialImpl critic = critic(16);
    StraightThrough sign = new StraightThrough();
    Adam optimiser = new Adam(encoder.parameters(), new AdamOptions(0.01));
    optimiser.add_param_group(new OptimizerParamGroup(critic.parameters()));
    System.out.println("step  error  penalty");
    for (int step = 0; step <= 200; step++) {
      try (PointerScope scope = new PointerScope()) {
        Tensor points = randn(64, 2);
        Tensor bits = sign.apply(encoder.forward(points)).get(0);
        Tensor error = mse_loss(critic.forward(bits).flatten(), points.sum(1));
        Tensor penalty = gradientPenalty(critic, bits);
        optimiser.zero_grad();
        error.add(penalty.mul(0.1)).backward();
        optimiser.step();
        if (step % 40 == 0) {
          System.out.printf(
              Locale.ROOT, "%4d  %.3f  %.3f%n", step, error.item_float(), penalty.item_float());
        }
      }
    }
  }
}
