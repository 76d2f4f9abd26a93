package org.bytedeco.pytorch.extras;

import static org.bytedeco.pytorch.global.torch.empty_like;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NoSuchElementException;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.AdagradOptions;
import org.bytedeco.pytorch.AdagradParamState;
import org.bytedeco.pytorch.AdamOptions;
import org.bytedeco.pytorch.AdamParamState;
import org.bytedeco.pytorch.AdamWOptions;
import org.bytedeco.pytorch.AdamWParamState;
import org.bytedeco.pytorch.NoGradGuard;
import org.bytedeco.pytorch.Optimizer;
import org.bytedeco.pytorch.OptimizerOptions;
import org.bytedeco.pytorch.OptimizerParamGroup;
import org.bytedeco.pytorch.OptimizerParamGroupVector;
import org.bytedeco.pytorch.OptimizerParamState;
import org.bytedeco.pytorch.RMSpropOptions;
import org.bytedeco.pytorch.RMSpropParamState;
import org.bytedeco.pytorch.SGDOptions;
import org.bytedeco.pytorch.SGDParamState;
import org.bytedeco.pytorch.Tensor;

/**
 * Gives an optimiser what Python's {@code state_dict()} has: under {@code param_groups} the options
 * of each group and an id for each of its parameters, and under {@code state} the tensors by id.
 */
@SuppressWarnings("try")
final class OptimizerLoader {
  private interface StateReader {
    /** Returns null if there is no state. */
    OptimizerParamState read(Saved saved);
  }

  /** What Python kept for one parameter. */
  private record Saved(Checkpoint state, Tensor parameter) {
    long step() {
      return state.get("step").asLong();
    }

    Tensor copy(String key) {
      Checkpoint part = state.get(key);
      long[] shape = part.asTensor().shape();
      if (!Arrays.equals(shape, parameter.shape())) {
        throw new IllegalStateException(
            "%s is %s, but its parameter is %s. Give the parameters in Python's order."
                .formatted(part, Arrays.toString(shape), Arrays.toString(parameter.shape())));
      }
      Tensor copy = empty_like(parameter);
      copy.copy_(part.asTensor());
      return copy;
    }

    Tensor copyIf(boolean isUsed, String key) {
      return isUsed ? copy(key) : new Tensor();
    }
  }

  private final Optimizer optimizer;

  /** They are made only once all is known to fit. */
  private final List<Runnable> changes = new ArrayList<>();

  private OptimizerLoader(Optimizer optimizer) {
    this.optimizer = optimizer;
  }

  static void load(Optimizer optimizer, Checkpoint stateDict) {
    try (PointerScope scope = new PointerScope();
        NoGradGuard guard = new NoGradGuard()) {
      OptimizerLoader loader = new OptimizerLoader(optimizer);
      try {
        loader.plan(stateDict.get("param_groups"), stateDict.get("state"));
      } catch (NoSuchElementException | IllegalStateException e) {
        throw new IllegalArgumentException(
            "The state does not fit the optimiser: " + e.getMessage(), e);
      }
      loader.changes.forEach(Runnable::run);
    }
  }

  private void plan(Checkpoint savedGroups, Checkpoint states) {
    OptimizerParamGroupVector groups = optimizer.param_groups();
    requireSize(savedGroups, groups.size());
    for (long i = 0; i < groups.size(); i++) {
      OptimizerParamGroup group = groups.get(i);
      StateReader reader = planOptions(group.options(), savedGroups.get(i));
      Checkpoint ids = savedGroups.get(i).get("params");
      requireSize(ids, group.params().size());
      for (long place = 0; place < ids.size(); place++) {
        Tensor parameter = group.params().get(place);
        long id = ids.get(place).asLong();
        boolean hasState = states.has(id) && states.get(id).size() > 0;
        planState(parameter, hasState ? reader.read(new Saved(states.get(id), parameter)) : null);
      }
    }
  }

  private void planState(Tensor parameter, OptimizerParamState state) {
    if (state != null) {
      changes.add(() -> optimizer.set_state(parameter, state));
    } else if (optimizer.state(parameter) != null) {
      throw new IllegalStateException(
          "it has state for a parameter that Python had none for. Load into a new optimiser.");
    }
  }

  private StateReader planOptions(OptimizerOptions options, Checkpoint group) {
    if (group.has("maximize") && group.get("maximize").asBoolean()) {
      throw new IllegalStateException(group + " has maximize, which libtorch lacks.");
    }
    if (options instanceof SGDOptions sgd) {
      return sgd(sgd, group);
    } else if (options instanceof AdamOptions adam) {
      return adam(adam, group);
    } else if (options instanceof AdamWOptions adamW) {
      return adamW(adamW, group);
    } else if (options instanceof RMSpropOptions rmsProp) {
      return rmsProp(rmsProp, group);
    } else if (options instanceof AdagradOptions adagrad) {
      return adagrad(adagrad, group);
    }
    throw new IllegalStateException("it is not an SGD, Adam, AdamW, RMSprop or Adagrad.");
  }

  private StateReader sgd(SGDOptions options, Checkpoint group) {
    SGDOptions loaded =
        new SGDOptions(number(group, "lr"))
            .momentum(number(group, "momentum"))
            .dampening(number(group, "dampening"))
            .weight_decay(number(group, "weight_decay"))
            .nesterov(group.get("nesterov").asBoolean());
    changes.add(() -> options.put(loaded));
    return saved ->
        saved.state.get("momentum_buffer").value() == null
            ? null
            : new SGDParamState().momentum_buffer(saved.copy("momentum_buffer"));
  }

  private StateReader adam(AdamOptions options, Checkpoint group) {
    requireDecay(group, false);
    boolean isAmsgrad = group.get("amsgrad").asBoolean();
    AdamOptions loaded =
        new AdamOptions(number(group, "lr"))
            .betas(beta(group, 0), beta(group, 1))
            .eps(number(group, "eps"))
            .weight_decay(number(group, "weight_decay"))
            .amsgrad(isAmsgrad);
    changes.add(() -> options.put(loaded));
    return saved ->
        new AdamParamState()
            .step(saved.step())
            .exp_avg(saved.copy("exp_avg"))
            .exp_avg_sq(saved.copy("exp_avg_sq"))
            .max_exp_avg_sq(saved.copyIf(isAmsgrad, "max_exp_avg_sq"));
  }

  private StateReader adamW(AdamWOptions options, Checkpoint group) {
    requireDecay(group, true);
    boolean isAmsgrad = group.get("amsgrad").asBoolean();
    AdamWOptions loaded =
        new AdamWOptions(number(group, "lr"))
            .betas(beta(group, 0), beta(group, 1))
            .eps(number(group, "eps"))
            .weight_decay(number(group, "weight_decay"))
            .amsgrad(isAmsgrad);
    changes.add(() -> options.put(loaded));
    return saved ->
        new AdamWParamState()
            .step(saved.step())
            .exp_avg(saved.copy("exp_avg"))
            .exp_avg_sq(saved.copy("exp_avg_sq"))
            .max_exp_avg_sq(saved.copyIf(isAmsgrad, "max_exp_avg_sq"));
  }

  private StateReader rmsProp(RMSpropOptions options, Checkpoint group) {
    double momentum = number(group, "momentum");
    boolean isCentered = group.get("centered").asBoolean();
    RMSpropOptions loaded =
        new RMSpropOptions(number(group, "lr"))
            .alpha(number(group, "alpha"))
            .eps(number(group, "eps"))
            .weight_decay(number(group, "weight_decay"))
            .momentum(momentum)
            .centered(isCentered);
    changes.add(() -> options.put(loaded));
    return saved ->
        new RMSpropParamState()
            .step(saved.step())
            .square_avg(saved.copy("square_avg"))
            .momentum_buffer(saved.copyIf(momentum > 0, "momentum_buffer"))
            .grad_avg(saved.copyIf(isCentered, "grad_avg"));
  }

  private StateReader adagrad(AdagradOptions options, Checkpoint group) {
    AdagradOptions loaded =
        new AdagradOptions(number(group, "lr"))
            .lr_decay(number(group, "lr_decay"))
            .eps(number(group, "eps"))
            .weight_decay(number(group, "weight_decay"))
            .initial_accumulator_value(number(group, "initial_accumulator_value"));
    changes.add(() -> options.put(loaded));
    return saved -> new AdagradParamState().step(saved.step()).sum(saved.copy("sum"));
  }

  /** Adam and AdamW differ only in their weight decay. Older versions of Python do not say. */
  private static void requireDecay(Checkpoint group, boolean isDecoupled) {
    if (group.has("decoupled_weight_decay")
        && group.get("decoupled_weight_decay").asBoolean() != isDecoupled
        && number(group, "weight_decay") != 0) {
      throw new IllegalStateException(
          "%s has the weight decay of %s. Use that."
              .formatted(group, isDecoupled ? "Adam" : "AdamW"));
    }
  }

  private static void requireSize(Checkpoint list, long size) {
    if (list.size() != size) {
      throw new IllegalStateException(
          "%s has %d items, but the optimiser has %d.".formatted(list, list.size(), size));
    }
  }

  private static double beta(Checkpoint group, int index) {
    return group.get("betas").get(index).asDouble();
  }

  private static double number(Checkpoint group, String key) {
    return group.get(key).asDouble();
  }
}
