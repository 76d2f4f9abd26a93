import demo.Image;
import org.bytedeco.javacpp.Pointer;

/** Drops as many objects of 4 MB as its argument says. */
final class Images {
  public static void main(String[] args) throws Exception {
    for (int i = 0; i < Integer.parseInt(args[0]); i++) new Image();
    System.out.println("physical " + (Pointer.physicalBytes() >> 20));
    Figures.printPeak();
  }
}
