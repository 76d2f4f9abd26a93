import static org.bytedeco.pytorch.global.torch.*;
import static support.Checks.collect;
import static support.Checks.show;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.bytedeco.pytorch.*;

/** The gradients of examples/CustomGradients.java are Python's, and hooks are lambdas. */
public class JavaGradients {
  private static final int HOOKS = 1000;

  /** A product whose backward can be differentiated again. */
  private static class Product extends AutogradFunction {
    @Override
    public TensorVector forward(AutogradContext context, TensorVector inputs) {
      context.save_for_backward(inputs);
      return new TensorVector(inputs.get(0).mul(inputs.get(1)));
    }

    @Override
    public TensorVector backward(AutogradContext context, TensorVector gradients) {
      TensorVector saved = context.get_saved_variables();
      Tensor gradient = gradients.get(0);
      return new TensorVector(gradient.mul(saved.get(1)), gradient.mul(saved.get(0)));
    }
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    Reference python = new Reference(args[0], "custom_gradients");
    penalty(python);
    straightThrough(python);
    show("as in Python", python.finish().size());
    secondDerivative();
    hooks();
    failures();
  }

  private static Tensor leaf() {
    return Tensor.create(1f, 2f).requires_grad_(true);
  }

  private static void penalty(Reference python) {
    SequentialImpl critic = Inputs.withKnownWeights(CustomGradients.critic(3));
    Tensor penalty = CustomGradients.gradientPenalty(critic, Inputs.wave(1, 5, 3));
    penalty.backward();
    python.check("penalty", penalty);
    for (String name : new String[] {"0.weight", "0.bias", "2.weight"}) {
      python.check(name, critic.named_parameters().get(name).grad());
    }
  }

  private static void straightThrough(Reference python) throws InterruptedException {
    Tensor x = Inputs.wave(2, 12).mul(2.0).requires_grad_(true);
    Tensor signs = new CustomGradients.StraightThrough().apply(x).get(0);
    // Only the graph holds the function now.
    collect();
    signs.mul(Inputs.wave(3, 12)).sum().backward();
    python.check("signs", signs);
    python.check("passed", x.grad());
  }

  private static void secondDerivative() {
    Tensor x = leaf();
    TensorVector cubes = new TensorVector(new Product().apply(x.square(), x).get(0).sum());
    Tensor slopes = grad(cubes, new TensorVector(x), null, null, true).get(0);
    slopes.sum().backward();
    show("derivatives of a cube", Text.of(slopes) + " " + Text.of(x.grad()));
  }

  private static void hooks() throws InterruptedException {
    Tensor x = leaf();
    AtomicInteger watched = new AtomicInteger();
    for (int i = 1; i <= HOOKS; i++) {
      int amount = i;
      x.register_hook(gradient -> gradient.add(amount));
    }
    x.register_hook(
        gradient -> {
          watched.incrementAndGet();
          return null;
        });
    collect();
    x.sum().backward();
    show("1 + 1 + 2 + ... + 1000", Text.of(x.grad()) + ", watched " + watched);
  }

  private static void failures() {
    RuntimeException mine = new ArithmeticException("no gradients today");
    Product failing =
        new Product() {
          @Override
          public TensorVector backward(AutogradContext context, TensorVector gradients) {
            throw mine;
          }
        };
    try {
      failing.apply(leaf(), leaf()).get(0).sum().backward();
    } catch (RuntimeException e) {
      show("backward() throws the same exception", e == mine);
    }
    Product forgetful =
        new Product() {
          @Override
          public TensorVector backward(AutogradContext context, TensorVector gradients) {
            return new TensorVector(gradients.get(0));
          }
        };
    Failures.expect(
        "too few gradients",
        "1 gradients for 2 inputs",
        () -> forgetful.apply(leaf(), leaf()).get(0).sum().backward());
    Tensor x = leaf();
    new Product().apply(x, x).get(0).sum().backward();
    show("autograd still works", Text.of(x.grad()));
  }
}
