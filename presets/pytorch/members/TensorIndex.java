class TensorIndex {
  /** Python's {@code None}, which adds a dimension. */
  public TensorIndex() {
    this(new Nullopt());
  }
}
