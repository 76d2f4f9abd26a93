package org.bytedeco.pytorch;

import java.util.function.LongToDoubleFunction;

/** Multiplies the rate by a function of the epoch at each step. */
public final class MultiplicativeLR extends EpochLR {
  private static final long serialVersionUID = 1;

  private final transient LongToDoubleFunction factor;

  public MultiplicativeLR(Optimizer optimizer, LongToDoubleFunction factor) {
    super(optimizer);
    this.factor = factor;
    enter(0);
  }

  @Override
  double rate(long next, double initial, double current) {
    return next == 0 ? current : current * factor.applyAsDouble(next);
  }
}
