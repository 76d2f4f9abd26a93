import static org.bytedeco.openblas.global.openblas.*;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.openblas.global.openblas;
import org.bytedeco.openblas.global.openblas_nolapack;

/** OpenBLAS, with each kind of argument, a callback, and a library that is known by an alias. */
public class Blas {
  public static void main(String[] args) {
    double[] a = {1, 2, 3, 4};
    double[] product = new double[4];
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, 2, 2, 2, 1, a, 2, a, 2, 0, product, 2);
    System.out.println("arrays " + Arrays.toString(product));

    try (DoublePointer x = new DoublePointer(a)) {
      cblas_dscal(2, 10, x.position(2), 1);
      System.out.println("from a position " + x.position(0).get(1) + " " + x.get(2));
      System.out.println("by an alias " + openblas_nolapack.cblas_dasum(4, x, 1));
    }

    DoubleBuffer buffer =
        ByteBuffer.allocateDirect(32).order(ByteOrder.nativeOrder()).asDoubleBuffer();
    System.out.println("buffers " + cblas_ddot(4, buffer.put(a).flip(), 1, buffer, 1));

    double[] right = {5, 10};
    int status =
        LAPACKE_dgesv(LAPACK_ROW_MAJOR, 2, 1, new double[] {2, 1, 1, 3}, 2, new int[2], right, 1);
    System.out.println("solved " + status + " " + Arrays.toString(right));

    sortEigenvalues();

    blas_set_num_threads(1);
    System.out.println("threads " + blas_get_num_threads());
    System.out.println("library " + Loader.load(openblas.class).replaceAll(".*/", ""));
    System.out.println("loaded " + Loader.getLoadedLibraries().containsKey("openblas@.0"));
    System.out.println("version " + Loader.checkVersion("org.bytedeco", "openblas"));
  }

  static void sortEigenvalues() {
    LAPACK_D_SELECT2 isLarge =
        new LAPACK_D_SELECT2() {
          @Override
          public int call(DoublePointer real, DoublePointer imaginary) {
            return real.get() > 4 ? 1 : 0;
          }
        };
    IntPointer chosen = new IntPointer(1);
    DoublePointer real = new DoublePointer(2);
    DoublePointer matrix = new DoublePointer(1.0, 0, 0, 7);
    byte no = 'N';
    byte sorted = 'S';
    LAPACKE_dgees(
        LAPACK_COL_MAJOR,
        no,
        sorted,
        isLarge,
        2,
        matrix,
        2,
        chosen,
        real,
        new DoublePointer(2),
        new DoublePointer(4),
        2);
    isLarge.close();
    System.out.println("callback " + chosen.get() + " " + real.get(0) + " " + real.get(1));
  }
}
