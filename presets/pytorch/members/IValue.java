// Without these, such an argument would be taken for a pointer to cast.
class IValue {
  /** TorchScript's {@code List[Tensor]}. */
  public IValue(TensorVector tensors) {
    super(listValue(tensors));
  }

  /** TorchScript's {@code List[Tensor]}. */
  public IValue(TensorList tensors) {
    super(listValue(tensors));
  }

  /** TorchScript's {@code List[int]}. */
  public IValue(LongVector numbers) {
    super(listValue(numbers.get()));
  }

  /** TorchScript's {@code List[int]}. */
  public IValue(LongArrayRef numbers) {
    super(listValue(numbers));
  }

  /** TorchScript's {@code List[float]}. */
  public IValue(DoubleVector numbers) {
    super(listValue(numbers.get()));
  }
}
