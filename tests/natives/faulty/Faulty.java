import java.util.List;
import org.bytedeco.javacpp.*;
import org.bytedeco.javacpp.annotation.*;

@Platform(include = "kiln.hpp")
@Namespace("kiln")
public class Faulty {
  public static native int misspelt(int value);

  public static native int degreesOf(String cone);

  public static native long widen(int value);

  public static native void shout(List<String> words);

  public static class Absent extends Pointer {
    public native int size();
  }

  public static class Size extends Pointer {
    private native void allocate(String text);

    @Virtual
    public native int area();

    @MemberGetter
    public native void width();
  }
}
