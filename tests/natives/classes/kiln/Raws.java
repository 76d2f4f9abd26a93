package kiln;

import org.bytedeco.javacpp.*;
import org.bytedeco.javacpp.annotation.*;

@Platform(include = "raw.hpp")
public class Raws {
  static {
    Loader.load();
  }

  public static native int lengthOf(@Raw(withEnv = true) String text);

  public static native @Raw Object second(@Raw Object first, @Raw Object second);
}
