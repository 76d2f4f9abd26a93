package org.bytedeco.pytorch;

/**
 * Lowers the rate to {@code etaMin} along a half cosine of {@code tMax} epochs, and then raises it
 * again.
 */
public final class CosineAnnealingLR extends EpochLR {
  private static final long serialVersionUID = 1;

  private final long tMax;
  private final double etaMin;

  /** Lowers it to zero. */
  public CosineAnnealingLR(Optimizer optimizer, long tMax) {
    this(optimizer, tMax, 0);
  }

  public CosineAnnealingLR(Optimizer optimizer, long tMax, double etaMin) {
    super(optimizer);
    require(tMax > 0, "tMax must be positive");
    this.tMax = tMax;
    this.etaMin = etaMin;
    enter(0);
  }

  @Override
  double rate(long next, double initial, double current) {
    if (next == 0) {
      return current;
    }
    double height = cosine(1, 0, (double) next / tMax);
    // At the bottom there is nothing left to scale.
    if ((next - 1) % (2 * tMax) == tMax) {
      return current + (initial - etaMin) * height;
    }
    return etaMin + (current - etaMin) * height / cosine(1, 0, (next - 1.0) / tMax);
  }
}
