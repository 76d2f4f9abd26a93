import static org.bytedeco.opencv.global.opencv_core.*;
import static org.bytedeco.opencv.global.opencv_imgproc.*;

import org.bytedeco.javacpp.*;
import org.bytedeco.javacpp.indexer.UByteIndexer;
import org.bytedeco.opencv.opencv_core.*;
import org.bytedeco.opencv.opencv_imgproc.*;

public class OpenCv {
  public static void main(String[] args) {
    Loader.load(org.bytedeco.opencv.global.opencv_imgproc.class);
    System.out.println(CV_VERSION + " " + CV_MAKETYPE(CV_8U, 3));
    Mat image = new Mat(60, 80, CV_8UC3, Scalar.BLACK);
    rectangle(image, new Rect(10, 10, 20, 15), Scalar.RED, FILLED, LINE_8, 0);
    circle(image, new Point(55, 35), 12, new Scalar(0, 255, 0, 0), FILLED, LINE_8, 0);
    Mat gray = new Mat();
    cvtColor(image, gray, COLOR_BGR2GRAY);
    GaussianBlur(gray, gray, new Size(3, 3), 0);
    System.out.println(gray + " " + gray.size().width() + " " + gray.size(0) + " " + gray.step());
    UByteIndexer pixels = gray.createIndexer();
    System.out.println(
        pixels.get(15, 15) + " " + sumElems(image).red() + " " + mean(gray, noArray()).get(0));

    Mat mask = new Mat();
    threshold(gray, mask, 30, 255, THRESH_BINARY);
    MatVector contours = new MatVector();
    findContours(mask, contours, RETR_EXTERNAL, CHAIN_APPROX_SIMPLE);
    for (Mat contour : contours.get()) {
      Rect box = boundingRect(contour);
      System.out.println(box.x() + " " + box.y() + " " + box.area() + " " + moments(contour).m00());
    }
    DoublePointer most = new DoublePointer(1);
    Point place = new Point();
    minMaxLoc(gray, null, most, null, place, null);
    System.out.println(most.get() + " " + place.x() + " " + place.y());

    CLAHE clahe = createCLAHE(2, new Size(4, 4));
    Mat even = new Mat();
    clahe.apply(gray, even);
    Vec4iVector lines = new Vec4iVector();
    HoughLinesP(mask, lines, 1, Math.PI / 180, 15, 15, 1);
    System.out.println(countNonZero(even) + " " + lines.size() + " " + lines.get(0).get(2));

    Mat column = new Mat(1f, 2f, 3f);
    Mat product = multiply(column, column.t()).asMat();
    System.out.println(product.rows() + " " + trace(product).get(0));
    try {
      add(column, image, new Mat());
    } catch (RuntimeException e) {
      System.out.println(e.getMessage().contains("Sizes of input arguments do not match"));
    }

    IplImage old = IplImage.create(20, 10, IPL_DEPTH_8U, 1);
    cvZero(old);
    cvLine(old, cvPoint(0, 0), cvPoint(9, 9), CvScalar.WHITE);
    cvLine(old, new int[] {19, 0}, new int[] {19, 4}, CvScalar.WHITE);
    System.out.println(cvCountNonZero(old) + " " + new Mat(old).cols());
    old.release();
  }
}
