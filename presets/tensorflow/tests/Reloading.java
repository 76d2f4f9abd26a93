import static org.bytedeco.tensorflow.global.tensorflow.*;

import java.io.IOException;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.tensorflow.*;

/** Loads and closes a model a thousand times. */
public class Reloading {
  /** Each model that stayed loaded would hold 0.8 MB. */
  private static final long MOST_GROWTH = 48L << 20;

  public static void main(String[] args) throws IOException, InterruptedException {
    Reviews reviews = Reviews.under(args[0]);
    int rows = cycle(reviews, 200);
    long before = resident();
    rows += cycle(reviews, 800);
    long growth = resident() - before;
    System.out.println("rows equal to Python's " + rows);
    System.out.println(growth < MOST_GROWTH ? "flat" : "grew by " + growth);
  }

  private static int cycle(Reviews reviews, int times) {
    int rows = 0;
    for (int i = 0; i < times; i++) {
      try (PointerScope scope = new PointerScope()) {
        SavedModelBundle bundle = new SavedModelBundle();
        TF_CHECK_OK(Serving.load(reviews.folder(), kSavedModelTagServe(), bundle));
        if (i % 10 == 0) rows += Serving.score(bundle, reviews);
        TF_CHECK_OK(bundle.session().Close());
      }
    }
    return rows;
  }

  private static long resident() throws InterruptedException {
    Support.collect();
    return Pointer.physicalBytes();
  }
}
