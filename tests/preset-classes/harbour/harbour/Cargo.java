package harbour;

import org.bytedeco.javacpp.Pointer;

public class Cargo extends Pointer {
  public Cargo(Pointer p) {
    super(p);
  }
}
