import org.bytedeco.javacpp.DoublePointer;

class AdamOptions {
  /** Returns the decay rates of the gradient and of its square, which can be written through. */
  public DoublePointer betas() {
    return new Betas(storedBetas(), 0);
  }
}
