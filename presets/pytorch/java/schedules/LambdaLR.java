package org.bytedeco.pytorch;

import java.util.function.LongToDoubleFunction;

/** Sets the rate to the first one times a function of the epoch. */
public final class LambdaLR extends EpochLR {
  private static final long serialVersionUID = 1;

  private final transient LongToDoubleFunction factor;

  public LambdaLR(Optimizer optimizer, LongToDoubleFunction factor) {
    super(optimizer);
    this.factor = factor;
    enter(0);
  }

  @Override
  double rate(long next, double initial, double current) {
    return initial * factor.applyAsDouble(next);
  }
}
