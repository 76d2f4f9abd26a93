package org.bytedeco.pytorch;

/** Lowers the rate to zero in {@code totalIters} epochs, by a power of what is left. */
public final class PolynomialLR extends EpochLR {
  private static final long serialVersionUID = 1;

  private final long totalIters;
  private final double power;

  /** Lowers it in a straight line in five epochs. */
  public PolynomialLR(Optimizer optimizer) {
    this(optimizer, 5, 1);
  }

  public PolynomialLR(Optimizer optimizer, long totalIters, double power) {
    super(optimizer);
    this.totalIters = totalIters;
    this.power = power;
    enter(0);
  }

  @Override
  double rate(long next, double initial, double current) {
    if (next == 0 || next > totalIters) {
      return current;
    }
    double left = totalIters - next;
    return current * Math.pow(left / (left + 1), power);
  }
}
