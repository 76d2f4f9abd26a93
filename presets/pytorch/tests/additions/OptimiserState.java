import static org.bytedeco.pytorch.global.torch.*;
import static support.Checks.show;

import org.bytedeco.pytorch.*;

/** An optimiser's state and parameter groups are read and filled from Java. */
public class OptimiserState {
  public static void main(String[] args) {
    groups();
    state();
  }

  private static Tensor leaf() {
    return Tensor.create(1f, 2f).requires_grad_(true);
  }

  private static void step(Optimizer optimiser, Tensor x) {
    optimiser.zero_grad();
    x.square().sum().backward();
    optimiser.step();
  }

  private static void groups() {
    Tensor slow = leaf();
    Tensor fast = leaf();
    OptimizerParamGroupVector groups = new OptimizerParamGroupVector();
    groups.push_back(new OptimizerParamGroup(new TensorVector(slow)));
    groups.push_back(new OptimizerParamGroup(new TensorVector(fast), new SGDOptions(0.5)));
    SGD optimiser = new SGD(groups, new SGDOptions(0.25));
    slow.add(fast).sum().backward();
    optimiser.step();
    show("each at its rate", Text.of(slow) + " " + Text.of(fast));
    for (OptimizerParamGroup group : optimiser.param_groups()) {
      group.options().set_lr(group.options().get_lr() * 2);
    }
    optimiser.step();
    show("and at twice that", Text.of(slow) + " " + Text.of(fast));
  }

  private static void state() {
    Tensor x = leaf();
    Adam first = new Adam(new TensorVector(x), new AdamOptions(0.1));
    show("before a step", first.state(x));
    step(first, x);
    AdamParamState state = (AdamParamState) first.state(x);
    show("steps", state.step().get());
    show("mean is a tenth of the gradient", state.exp_avg().allclose(Tensor.create(0.2f, 0.4f)));

    Tensor resumed = x.detach().clone().requires_grad_(true);
    Tensor restarted = x.detach().clone().requires_grad_(true);
    Adam second = new Adam(new TensorVector(resumed), new AdamOptions(0.1));
    second.set_state(
        resumed,
        new AdamParamState()
            .step(1)
            .exp_avg(state.exp_avg().clone())
            .exp_avg_sq(state.exp_avg_sq().clone()));
    step(first, x);
    step(second, resumed);
    step(new Adam(new TensorVector(restarted), new AdamOptions(0.1)), restarted);
    show("the same with the state", resumed.equal(x));
    show("and without", restarted.equal(x));
    Failures.expect(
        "another kind of state", "another kind", () -> second.set_state(x, new SGDParamState()));
  }
}
