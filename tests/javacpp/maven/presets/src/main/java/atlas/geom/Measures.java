package atlas.geom;

import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.annotation.*;

/** Hand-written native methods that take generated classes. */
@Properties(inherit = atlas.presets.geom.class)
public class Measures {
  static {
    Loader.load();
  }

  @Name("geom::distance")
  public static native int blocks(@Const @ByRef Point from, @Const @ByRef Point to);
}
