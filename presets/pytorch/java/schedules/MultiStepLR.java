package org.bytedeco.pytorch;

import java.util.Arrays;

/** Multiplies the rate by {@code gamma} at each of some epochs. */
public final class MultiStepLR extends EpochLR {
  private static final long serialVersionUID = 1;

  private final long[] milestones;
  private final double gamma;

  /** Divides it by ten. */
  public MultiStepLR(Optimizer optimizer, long[] milestones) {
    this(optimizer, milestones, 0.1);
  }

  public MultiStepLR(Optimizer optimizer, long[] milestones, double gamma) {
    super(optimizer);
    this.milestones = milestones.clone();
    this.gamma = gamma;
    enter(0);
  }

  @Override
  double rate(long next, double initial, double current) {
    long reached = Arrays.stream(milestones).filter(each -> each == next).count();
    return current * Math.pow(gamma, reached);
  }
}
