class LayerNormOptions {
  /** Normalises over the last dimensions, which have these sizes. */
  public LayerNormOptions(long... normalized_shape) {
    this(new LongVector(normalized_shape));
  }
}
