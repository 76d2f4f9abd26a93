class AutogradFunction {
  /**
   * Calls {@code forward}, and records the call so that gradients flow through {@code backward}.
   */
  public TensorVector apply(Tensor... inputs) {
    try (TensorVector all = new TensorVector(inputs)) {
      return applyFunction(this, all);
    }
  }
}
