import org.bytedeco.javacpp.*;
import org.bytedeco.javacpp.annotation.*;

@Platform(include = "basics.hpp")
@Namespace("Stationery")
public class Stationery {
  public static class Label extends Pointer {
    static {
      Loader.load();
    }

    public Label() {
      allocate();
    }

    private native void allocate();

    public native @StdString String get_text();

    public native void set_text(String text);

    public native @StdString String text();

    public native void text(String text);
  }
}
