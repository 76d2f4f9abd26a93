package org.bytedeco.pytorch;

/**
 * Lowers the rate along a half cosine of {@code t0} epochs, and starts again with one {@code tMult}
 * times as long.
 */
public final class CosineAnnealingWarmRestarts extends EpochLR {
  private static final long serialVersionUID = 1;

  private final long t0;
  private final long tMult;
  private final double etaMin;

  /** Lowers it to zero, in periods of one length. */
  public CosineAnnealingWarmRestarts(Optimizer optimizer, long t0) {
    this(optimizer, t0, 1, 0);
  }

  public CosineAnnealingWarmRestarts(Optimizer optimizer, long t0, long tMult, double etaMin) {
    super(optimizer);
    require(t0 > 0 && tMult > 0, "t0 and tMult must be positive");
    this.t0 = t0;
    this.tMult = tMult;
    this.etaMin = etaMin;
    enter(0);
  }

  @Override
  double rate(long next, double initial, double current) {
    long length = t0;
    long into = tMult == 1 ? next % t0 : next;
    while (into >= length) {
      into -= length;
      length *= tMult;
    }
    return cosine(initial, etaMin, (double) into / length);
  }
}
