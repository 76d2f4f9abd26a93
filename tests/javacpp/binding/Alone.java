import demo.Samples;
import org.bytedeco.javacpp.Loader;

/** Has nothing of JavaCPP's. */
public class Alone {
  public static void main(String[] args) {

    try (Samples samples = new Samples(2)) {
      Loader.load(org.bytedeco.javacpp.BytePointer.class);
      System.out.println(samples.at(1) + " " + Loader.load(Samples.class).replaceAll(".*/", ""));
    }
  }
}
