package org.bytedeco.pytorch;

/** Scales the rate by a factor that moves in a straight line, as for a warm-up. */
public final class LinearLR extends EpochLR {
  private static final long serialVersionUID = 1;

  private final double startFactor;
  private final double endFactor;
  private final long totalIters;

  /** Rises from a third of it in five epochs. */
  public LinearLR(Optimizer optimizer) {
    this(optimizer, 1.0 / 3, 1, 5);
  }

  public LinearLR(Optimizer optimizer, double startFactor, double endFactor, long totalIters) {
    super(optimizer);
    require(startFactor > 0 && startFactor <= 1, "startFactor must be above 0, and at most 1");
    require(endFactor >= 0 && endFactor <= 1, "endFactor must be from 0 to 1");
    this.startFactor = startFactor;
    this.endFactor = endFactor;
    this.totalIters = totalIters;
    enter(0);
  }

  @Override
  double rate(long next, double initial, double current) {
    if (next == 0) {
      return current * startFactor;
    }
    return next > totalIters ? current : current * factorAt(next) / factorAt(next - 1);
  }

  private double factorAt(long epoch) {
    return startFactor + (endFactor - startFactor) * epoch / totalIters;
  }
}
