package org.bytedeco.pytorch;

/** Multiplies the rate by {@code gamma} at each step. */
public final class ExponentialLR extends EpochLR {
  private static final long serialVersionUID = 1;

  private final double gamma;

  public ExponentialLR(Optimizer optimizer, double gamma) {
    super(optimizer);
    this.gamma = gamma;
    enter(0);
  }

  @Override
  double rate(long next, double initial, double current) {
    return next == 0 ? current : current * gamma;
  }
}
