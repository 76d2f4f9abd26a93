import org.bytedeco.javacpp.*;
import org.bytedeco.javacpp.annotation.*;

@Platform(include = "basics.hpp")
public class Bells {
  static {
    Loader.load();
  }

  public static class Bell extends Pointer {
    static {
      Loader.load();
    }

    public Bell(int pitch) {
      allocate(pitch);
    }

    private native void allocate(int pitch);

    @NoOffset
    public native int pitch();

    public native Bell pitch(int pitch);

    @Virtual
    public native @StdString @Cast({"", "std::string"}) String ring();
  }

  public static native @StdString String pull(Bell bell);
}
