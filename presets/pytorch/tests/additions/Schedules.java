import static org.bytedeco.pytorch.global.torch.*;
import static support.Checks.refused;
import static support.Checks.show;

import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.bytedeco.pytorch.*;

/** Each learning-rate schedule goes through the rates of Python's. */
public class Schedules {
  private static final int STEPS = 12;

  private static Reference python;

  public static void main(String[] args) throws IOException {
    python = new Reference(args[0], "schedules");
    check("exponential", o -> new ExponentialLR(o, 0.9));
    check("multi_step", o -> new MultiStepLR(o, new long[] {2, 5, 5}, 0.5));
    check("constant", ConstantLR::new);
    check("linear", LinearLR::new);
    check("linear_to_zero", o -> new LinearLR(o, 1, 0, 8));
    check("polynomial", o -> new PolynomialLR(o, 8, 2));
    check("cosine", o -> new CosineAnnealingLR(o, 10));
    check("cosine_again", o -> new CosineAnnealingLR(o, 3, 5));
    check("restarts", o -> new CosineAnnealingWarmRestarts(o, 4));
    check("longer_restarts", o -> new CosineAnnealingWarmRestarts(o, 2, 2, 5));
    check("lambda", o -> new LambdaLR(o, epoch -> 1.0 / (2 + epoch)));
    check("multiplicative", o -> new MultiplicativeLR(o, epoch -> 1 - epoch / 50.0));
    check("one_cycle", o -> new OneCycleLR(o, 200, STEPS));
    python.check("chained", () -> trace(o -> List.of(new LinearLR(o), new ExponentialLR(o, 0.9))));
    check(
        "sequential",
        o ->
            new SequentialLR(
                o, List.of(new LinearLR(o, 0.1, 1, 3), new CosineAnnealingLR(o, 9)), 3));
    show("schedules compared", python.finish().size());
    refused("no period", () -> new CosineAnnealingLR(optimiser(), 0));
    refused("past the cycle", () -> trace(o -> List.of(new OneCycleLR(o, 1, STEPS - 1))));
  }

  private static void check(String name, Function<Optimizer, LRScheduler> make) {
    python.check(name, () -> trace(optimiser -> List.of(make.apply(optimiser))));
  }

  private static Adam optimiser() {
    OptimizerParamGroupVector groups = new OptimizerParamGroupVector();
    for (double rate : new double[] {100, 30}) {
      groups.push_back(new OptimizerParamGroup(new TensorVector(zeros(1)), new AdamOptions(rate)));
    }
    return new Adam(groups, new AdamOptions());
  }

  private static Tensor trace(Function<Optimizer, List<LRScheduler>> make) {
    Adam optimiser = optimiser();
    List<LRScheduler> schedules = make.apply(optimiser);
    double[][] rows = new double[STEPS][];
    for (int step = 0; step < STEPS; step++) {
      AdamOptions first = (AdamOptions) optimiser.param_groups().get(0).options();
      double second = optimiser.param_groups().get(1).options().get_lr();
      rows[step] = new double[] {first.get_lr(), second, first.betas().get(0)};
      schedules.forEach(LRScheduler::step);
    }
    return Tensor.create(rows);
  }
}
