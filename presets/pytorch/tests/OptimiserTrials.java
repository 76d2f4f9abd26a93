import static org.bytedeco.pytorch.global.torch.*;

import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.bytedeco.pytorch.*;

/** Each optimiser takes some steps on one small problem. */
final class OptimiserTrials extends Inputs {
  private static final int STEPS = 3;

  private final Trials trials;

  OptimiserTrials(Trials trials) {
    this.trials = trials;
  }

  void run() {
    descend(new SGDOptions(0.1), o -> o.momentum().put(0.9), SGD::new);
    descend(new AdagradOptions(0.1), o -> o.lr_decay().put(0.2), Adagrad::new);
    descend(new AdamOptions(0.1), o -> o.amsgrad().put(true), Adam::new);
    descend(new AdamWOptions(0.1), o -> o.weight_decay().put(0.3), AdamW::new);
    descend(new RMSpropOptions(0.01), o -> o.centered().put(true), RMSprop::new);
    descend(new LBFGSOptions(0.1), o -> o.max_iter().put(2), LBFGS::new);
  }

  private <O> void descend(
      O options, Consumer<O> settings, BiFunction<TensorVector, O, Optimizer> make) {
    settings.accept(trials.census().count(options));
    Tensor weights = wave(1, 4).requires_grad_(true);
    Optimizer optimiser = make.apply(new TensorVector(weights), options);
    LossClosure closure =
        new LossClosure() {
          @Override
          public Tensor call() {
            optimiser.zero_grad();
            Tensor loss = mse_loss(wave(2, 3, 4).mv(weights), wave(3, 3));
            loss.backward();
            return loss;
          }
        };
    trials.check(
        optimiser,
        () -> {
          for (int step = 0; step < STEPS; step++) {
            optimiser.step(closure);
          }
          return weights;
        });
  }
}
