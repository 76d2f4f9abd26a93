import static org.bytedeco.openblas.global.openblas.cblas_sscal;
import static org.bytedeco.opencv.global.opencv_core.*;
import static support.Checks.*;

import demo.Samples;
import demo.global.api;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Scalar;

/** A binding of Sunda's lends its memory to OpenCV and OpenBLAS. */
public class Together {
  public static void main(String[] args) throws Exception {
    Samples samples = new Samples(6);
    Mat mat = new Mat(2, 3, CV_32F, samples.data());
    mat.put(new Scalar(2.0));
    cblas_sscal(3, 10, samples.data(), 1);
    show("shared", samples.at(0) + " " + samples.at(5) + " " + sumElems(mat).get(0));

    samples = null;
    show("kept by the matrix", settled(api::living, 1) + " " + sumElems(mat).get(0));
    mat = null;
    show("freed with it", settled(api::living, 0));

    Mat scoped;
    try (PointerScope scope = new PointerScope()) {
      scoped = new Mat(1, 1, CV_32F, new Samples(1).data());
    }
    show("one scope for both", api.living() + " " + scoped.isNull());
  }
}
