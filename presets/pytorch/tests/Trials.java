import static org.bytedeco.pytorch.global.torch.*;

import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.bytedeco.pytorch.Module;
import org.bytedeco.pytorch.Tensor;

/** Runs one class of the sweep, counts it, and compares its result under the class's name. */
record Trials(Reference reference, Census census) {
  <M extends Module> void module(M module, Function<M, Tensor> forward) {
    check(module, () -> forward.apply(Inputs.withKnownWeights(module)));
  }

  <O, M extends Module> void module(O options, Function<O, M> make, Function<M, Tensor> forward) {
    module(options, defaults -> {}, make, forward);
  }

  /** The settings differ from the defaults, so one that does not reach C++ changes the result. */
  <O, M extends Module> void module(
      O options, Consumer<O> settings, Function<O, M> make, Function<M, Tensor> forward) {
    try {
      settings.accept(census.count(options));
      module(make.apply(options), forward);
    } catch (RuntimeException e) {
      Reference.report(options.getClass().getSimpleName(), e);
    }
  }

  <O> void function(O options, Consumer<O> settings, Function<O, Tensor> call) {
    settings.accept(options);
    check(options, () -> call.apply(options));
  }

  void check(Object subject, Supplier<Tensor> computation) {
    // Dropout and its kin draw from the generator.
    manual_seed(1);
    reference.check(census.count(subject).getClass().getSimpleName(), computation);
  }
}
