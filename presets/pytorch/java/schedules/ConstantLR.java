package org.bytedeco.pytorch;

/** Scales the rate by a factor for the first {@code totalIters} epochs. */
public final class ConstantLR extends EpochLR {
  private static final long serialVersionUID = 1;

  private final double factor;
  private final long totalIters;

  /** Uses a third of it for five epochs. */
  public ConstantLR(Optimizer optimizer) {
    this(optimizer, 1.0 / 3, 5);
  }

  public ConstantLR(Optimizer optimizer, double factor, long totalIters) {
    super(optimizer);
    require(factor > 0 && factor <= 1, "factor must be above 0, and at most 1");
    this.factor = factor;
    this.totalIters = totalIters;
    enter(0);
  }

  @Override
  double rate(long next, double initial, double current) {
    if (next == 0) {
      return current * factor;
    }
    return next == totalIters ? current / factor : current;
  }
}
