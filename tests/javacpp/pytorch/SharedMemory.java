import static org.bytedeco.openblas.global.openblas.*;
import static org.bytedeco.opencv.global.opencv_core.*;
import static org.bytedeco.opencv.global.opencv_imgproc.*;
import static support.Checks.*;

import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.indexer.FloatIndexer;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;

/** Tensors of Sunda's preset, and JavaCPP's OpenCV and OpenBLAS, on the same memory. */
public class SharedMemory {
  /** So large that freed memory goes back to the system, and using it would crash. */
  static final int SIDE = 3000;

  public static void main(String[] args) throws Exception {
    // Both bring an OpenBLAS, and the process keeps the one that comes first.
    Loader.load(args[0].equals("javacpp-first") ? Mat.class : torch.class);
    tensorAsMatrix();
    matrixAsTensor();
    multiplyWithBoth();
  }

  static void tensorAsMatrix() throws Exception {
    Tensor tensor = torch.ones(SIDE, SIDE);
    Mat mat = new Mat(SIDE, SIDE, CV_32F, tensor.data_ptr());
    threshold(mat, mat, 0.5, 3, THRESH_BINARY);
    show("OpenCV wrote", tensor.max().item_float());
    tensor.mul_(new org.bytedeco.pytorch.Scalar(2));
    show("PyTorch wrote", mean(mat).get(0));
    tensor.close();
    tensor = null;
    collect();
    show("after the tensor", mean(mat).get(0));
    mat.close();
  }

  static void matrixAsTensor() throws Exception {
    Mat mat = new Mat(SIDE, SIDE, CV_32F, new Scalar(4.0));
    // This second header only reads the count of them.
    Mat witness = new Mat(mat);
    Tensor tensor = lend(mat);
    mat = null;
    collect();
    show("held by the tensor", witness.u().refcount());
    tensor.add_(new org.bytedeco.pytorch.Scalar(1));
    FloatIndexer pixels = witness.createIndexer();
    show("PyTorch wrote", pixels.get(SIDE - 1, SIDE - 1));
    pixels.put(7, 7, 9);
    show("Java wrote", tensor.max().item_float());
    tensor.close();
    show("let go", settled(() -> witness.u().refcount(), 1));
  }

  static Tensor lend(Mat mat) {
    long[] sizes = {mat.rows(), mat.cols()};
    return torch.from_blob(mat.data(), sizes, data -> mat.close(), null);
  }

  static void multiplyWithBoth() {
    Tensor a = torch.from_blob(new FloatPointer(1f, 2, 3, 4), 2, 2);
    Tensor product = torch.zeros(2, 2);
    FloatPointer in = a.data_ptr_float();
    cblas_sgemm(
        CblasRowMajor,
        CblasNoTrans,
        CblasNoTrans,
        2,
        2,
        2,
        1,
        in,
        2,
        in,
        2,
        0,
        product.data_ptr_float(),
        2);
    show("OpenBLAS wrote", product.sum().item_float() + " " + product.equal(a.mm(a)));
    Tensor large = torch.ones(256, 256);
    show("PyTorch's BLAS", large.mm(large).mean().item_float());
  }
}
