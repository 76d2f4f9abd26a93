class LayerNormImpl {
  /** Normalises over the last dimensions, which have these sizes. */
  public LayerNormImpl(long... normalized_shape) {
    this(new LongVector(normalized_shape));
  }
}
