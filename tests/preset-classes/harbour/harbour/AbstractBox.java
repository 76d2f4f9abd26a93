package harbour;

import org.bytedeco.javacpp.Pointer;

public abstract class AbstractBox extends Pointer {
  public AbstractBox(Pointer p) {
    super(p);
  }

  public abstract int kilos();

  @Override
  public String toString() {
    return kilos() + " kg";
  }
}
