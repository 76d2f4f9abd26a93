import java.util.function.UnaryOperator;

class TensorBase {
  /** Calls the hook with each gradient of this tensor. Returns what {@code remove_hook} takes. */
  public int register_hook(VoidTensorHook hook) {
    return addHook(hook);
  }

  /** Replaces each gradient of this tensor with the hook's result. */
  public int register_hook(TensorTensorHook hook) {
    return addHook(hook);
  }

  /** Replaces each gradient of this tensor with the hook's result, unless that is null. */
  public int register_hook(UnaryOperator<Tensor> hook) {
    return addHook(
        (TensorBase gradient) -> {
          Tensor replacement = hook.apply(new Tensor(gradient));
          return replacement == null ? gradient : replacement;
        });
  }
}
