package atlas.geom;

import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.annotation.Properties;

/** A helper, which cannot be compiled before the class that is generated to extend it. */
@Properties(inherit = atlas.presets.geom.class)
public abstract class AbstractPoint extends Pointer {
  static {
    Loader.load();
  }

  public AbstractPoint(Pointer p) {
    super(p);
  }

  public static Point at(int x, int y) {
    return new Point().x(x).y(y);
  }
}
