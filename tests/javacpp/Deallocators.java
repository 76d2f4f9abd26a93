import static org.bytedeco.opencv.global.opencv_core.*;
import static support.Checks.*;

import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.IplImage;
import org.bytedeco.opencv.opencv_core.Mat;

/**
 * OpenCV counts the headers on a matrix's pixels, so a destructor that runs twice or never shows.
 */
public class Deallocators {
  static final Mat PIXELS = new Mat(4, 4, CV_8UC1);

  /** Those besides {@link #PIXELS} itself. */
  static int headers() {
    return PIXELS.u().refcount() - 1;
  }

  public static void main(String[] args) throws Exception {
    Mat closed = PIXELS.row(0);
    Mat cast = new Mat((Pointer) closed);
    show("made", headers());
    closed.close();
    closed.close();
    cast.deallocate();
    show("closed", headers() + " " + cast.isNull() + " " + thrown(closed::rows));

    Mat kept;
    try (PointerScope scope = new PointerScope()) {
      PIXELS.row(1).close();
      PIXELS.row(2);
      kept = new Mat(PIXELS).retainReference();
      show("in a scope", headers());
    }
    show("after it", headers() + " " + kept.rows());
    kept = null;
    show("retained, then dropped", settled(Deallocators::headers, 0));

    Mat[] many = new Mat[2000];
    java.util.Arrays.setAll(many, i -> PIXELS.col(i % 4));
    show("many", headers());
    Mat[] racing = java.util.Arrays.copyOf(many, 1000);
    Thread other = new Thread(() -> closeAll(racing));
    other.start();
    closeAll(racing);
    other.join();
    show("half closed by two threads", headers());
    many = null;
    show("half collected", settled(Deallocators::headers, 0));

    // The preset frees these with a Deallocator that is written in Java.
    IplImage.create(8, 8, IPL_DEPTH_8U, 1).close();
    collect();
    long before = Pointer.totalCount();
    IplImage image = IplImage.create(8, 8, IPL_DEPTH_8U, 1);
    IplImage.create(8, 8, IPL_DEPTH_8U, 1);
    image.close();
    image.close();
    show("in Java", image.isNull() + " " + settled(() -> (int) (Pointer.totalCount() - before), 0));
  }

  static void closeAll(Mat[] mats) {
    for (Mat mat : mats) mat.close();
  }
}
