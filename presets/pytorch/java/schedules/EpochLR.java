package org.bytedeco.pytorch;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * A learning-rate schedule that counts as Python's do: epoch 0 starts as it is made, and each
 * {@link #step()} starts the next. Most change the rate that they find, so several can be chained.
 */
public abstract class EpochLR extends LRScheduler {
  private static final long serialVersionUID = 1;

  // As each group had it when a schedule first met it, which all that optimiser's schedules share.
  private static final Map<Optimizer, List<Double>> INITIAL_RATES =
      Collections.synchronizedMap(new WeakHashMap<>());

  final Optimizer optimizer;
  private final transient List<Double> initialRates;
  private long epoch;

  EpochLR(Optimizer optimizer) {
    super(optimizer);
    this.optimizer = optimizer;
    initialRates = INITIAL_RATES.computeIfAbsent(optimizer, key -> new ArrayList<>());
  }

  /** Returns a group's rate for an epoch, from its first rate and the one that it has now. */
  abstract double rate(long next, double initial, double current);

  static void require(boolean condition, String what) {
    if (!condition) {
      throw new IllegalArgumentException(what);
    }
  }

  /** Returns the point of a half cosine that falls from {@code high} to {@code low}. */
  static double cosine(double high, double low, double progress) {
    return low + (high - low) * (1 + Math.cos(Math.PI * progress)) / 2;
  }

  @Override
  public void step() {
    enter(epoch + 1);
  }

  /** Returns how many steps have been taken. */
  public final long last_epoch() {
    return epoch;
  }

  /** Returns the rate that each group of parameters has now. */
  public final double[] get_last_lr() {
    double[] rates = new double[(int) optimizer.param_groups().size()];
    for (int group = 0; group < rates.length; group++) {
      rates[group] = optionsOf(group).get_lr();
    }
    return rates;
  }

  @Override
  protected final DoubleVector get_lrs() {
    return new DoubleVector(ratesFor(epoch + 1));
  }

  final OptimizerOptions optionsOf(int group) {
    return optimizer.param_groups().get(group).options();
  }

  /** A subclass enters epoch 0 at the end of its constructor. */
  void enter(long next) {
    double[] rates = ratesFor(next);
    for (int group = 0; group < rates.length; group++) {
      optionsOf(group).set_lr(rates[group]);
    }
    epoch = next;
  }

  /** Starts again, from the rates that the optimiser first had. */
  void restart() {
    for (int group = 0; group < initialRates.size(); group++) {
      optionsOf(group).set_lr(initialRates.get(group));
    }
    enter(0);
  }

  private double[] ratesFor(long next) {
    double[] rates = get_last_lr();
    for (int group = 0; group < rates.length; group++) {
      if (group == initialRates.size()) {
        initialRates.add(rates[group]);
      }
      rates[group] = rate(next, initialRates.get(group), rates[group]);
    }
    return rates;
  }
}
