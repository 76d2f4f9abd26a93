import org.bytedeco.javacpp.Loader;

/** Prints the path of the JNI library that OpenCV's preset gets. */
public class Where {
  public static void main(String[] args) {
    System.out.println(Loader.load(org.bytedeco.opencv.presets.opencv_core.class));
  }
}
