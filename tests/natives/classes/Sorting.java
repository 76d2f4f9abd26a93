import org.bytedeco.javacpp.*;
import org.bytedeco.javacpp.annotation.*;

@Platform(include = "<algorithm>")
@Namespace("std")
public class Sorting {
  static {
    Loader.load();
  }

  public static class Descending extends FunctionPointer {
    static {
      Loader.load();
    }

    public Descending() {
      allocate();
    }

    private native void allocate();

    public @Name("descending") boolean call(int a, int b) throws Exception {
      if (a == b) {
        throw new Exception("a tie");
      }
      return a > b;
    }
  }

  public static native void stable_sort(IntPointer first, IntPointer last, Descending order);

  public static native void sort(IntPointer first, IntPointer last, @ByVal Descending order);
}
