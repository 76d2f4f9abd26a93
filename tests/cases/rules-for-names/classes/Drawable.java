package demo;

import org.bytedeco.javacpp.Pointer;

public abstract class Drawable extends Pointer {
  public Drawable(Pointer p) {
    super(p);
  }

  public abstract int corners();

  public String draw() {
    return "*".repeat(corners()) + (((Shape) this).secret() + 1);
  }
}
