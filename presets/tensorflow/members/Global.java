import org.bytedeco.tensorflow.OutputVector;
import org.bytedeco.tensorflow.Scope;
import org.bytedeco.tensorflow.Status;
import org.sunda.internal.call.Factories;

class Global {
  /**
   * Adds ops for the gradients of the outputs by the inputs, and puts them in {@code grad_outputs}.
   * That vector then keeps the scope's graph alive.
   */
  public static Status AddSymbolicGradients(
      Scope scope,
      OutputVector outputs,
      OutputVector inputs,
      OutputVector grad_inputs,
      OutputVector grad_outputs) {
    return addGradients(
        scope, outputs, inputs, grad_inputs, Factories.holding(grad_outputs, scope));
  }

  /** The same, with ones for the outputs' own gradients. */
  public static Status AddSymbolicGradients(
      Scope scope, OutputVector outputs, OutputVector inputs, OutputVector grad_outputs) {
    return addGradients(scope, outputs, inputs, Factories.holding(grad_outputs, scope));
  }
}
