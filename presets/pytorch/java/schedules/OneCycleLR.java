package org.bytedeco.pytorch;

/**
 * Raises the rate to a peak and lowers it far below its start, along cosines. The momentum of SGD,
 * RMSprop, Adam and AdamW goes the other way, between 0.95 and 0.85. Step it after each batch.
 */
public final class OneCycleLR extends EpochLR {
  private static final long serialVersionUID = 1;
  private static final double MOST_MOMENTUM = 0.95;
  private static final double LEAST_MOMENTUM = 0.85;

  private final long totalSteps;
  private final double peakStep;
  private final double first;
  private final double peak;
  private final double last;

  /** Rises for 30% of the steps from a 25th of {@code maxLr}, and ends 10,000 times below that. */
  public OneCycleLR(Optimizer optimizer, double maxLr, long totalSteps) {
    this(optimizer, maxLr, totalSteps, 0.3, 25, 1e4);
  }

  public OneCycleLR(
      Optimizer optimizer,
      double maxLr,
      long totalSteps,
      double pctStart,
      double divFactor,
      double finalDivFactor) {
    super(optimizer);
    require(totalSteps > 0, "totalSteps must be positive");
    require(pctStart >= 0 && pctStart <= 1, "pctStart must be from 0 to 1");
    this.totalSteps = totalSteps;
    peakStep = pctStart * totalSteps - 1;
    require(peakStep != 0, "pctStart gives the rise just one step. Raise it, or totalSteps.");
    peak = maxLr;
    first = maxLr / divFactor;
    last = first / finalDivFactor;
    enter(0);
  }

  @Override
  double rate(long next, double initial, double current) {
    return along(next, first, peak, last);
  }

  private double along(long step, double start, double middle, double end) {
    if (step <= peakStep) {
      return cosine(start, middle, step / peakStep);
    }
    double fall = totalSteps - 1 - peakStep;
    return fall == 0 ? middle : cosine(middle, end, (step - peakStep) / fall);
  }

  @Override
  void enter(long next) {
    if (next > totalSteps) {
      throw new IllegalStateException("This cycle has only " + totalSteps + " steps");
    }
    super.enter(next);
    double momentum = along(next, MOST_MOMENTUM, LEAST_MOMENTUM, MOST_MOMENTUM);
    for (int group = 0; group < optimizer.param_groups().size(); group++) {
      OptimizerOptions options = optionsOf(group);
      if (options instanceof SGDOptions sgd) {
        sgd.momentum(momentum);
      } else if (options instanceof RMSpropOptions rmsprop) {
        rmsprop.momentum(momentum);
      } else if (options instanceof AdamOptions adam) {
        adam.betas().put(0, momentum);
      } else if (options instanceof AdamWOptions adam) {
        adam.betas().put(0, momentum);
      }
    }
  }
}
