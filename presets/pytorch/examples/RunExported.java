import static org.bytedeco.pytorch.global.torch.*;

import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.*;

/** Runs the package that export_model.py makes, at several batch sizes and without Python. */
public class RunExported {
  private static final int FEATURES = 10;

  /** The compiled code takes its input's type, width and strides on trust. */
  static Tensor classify(AOTIModelPackageLoader model, Tensor batch) {
    if (batch.dim() != 2 || batch.size(1) != FEATURES) {
      throw new IllegalArgumentException("Each row of the batch needs " + FEATURES + " features");
    }
    return model.run(new TensorVector(batch.to(ScalarType.Float).contiguous())).get(0);
  }

  public static void main(String[] args) {
    if (args.length != 1) {
      System.err.println("Usage: RunExported.java MODEL.pt2");
      System.exit(2);
    }
    try (AOTIModelPackageLoader model = new AOTIModelPackageLoader(args[0])) {
      for (int rows : new int[] {1, 2, 5}) {
        try (PointerScope scope = new PointerScope()) {
          System.out.println(classify(model, randn(rows, FEATURES)));
        }
      }
    }
  }
}
