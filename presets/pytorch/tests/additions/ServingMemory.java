import static org.bytedeco.pytorch.global.torch.*;
import static support.Checks.show;

import java.nio.file.Path;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.*;

/** Requests whose tensors add up to gigabytes need little memory, with scopes and without. */
public class ServingMemory {
  private static final int REQUESTS = 500;

  /** Each request's input is a view of this many floats, 4 MB. */
  private static final int FLOATS = 1 << 20;

  private static final long MOST_GROWTH = 1L << 30;

  public static void main(String[] args) {
    set_num_threads(1);
    JitModule model = load(Path.of(args[0], "reference", "classifier.pt").toString());
    model.eval();
    show(
        "bounded with scopes",
        isBounded(
            () -> {
              try (PointerScope scope = new PointerScope()) {
                answer(model);
              }
            }));
    show("bounded without", isBounded(() -> answer(model)));
  }

  private static void answer(JitModule model) {
    Tensor input = ones(FLOATS).narrow(0, 0, 12).view(2, 6);
    IValue result = model.forward(new IValueVector(new IValue(input)));
    result.toTuple().elements().get(0).toTensor().createBuffer();
  }

  private static boolean isBounded(Runnable request) {
    long before = Pointer.physicalBytes();
    for (int i = 0; i < REQUESTS; i++) {
      request.run();
      if (Pointer.physicalBytes() - before > MOST_GROWTH) {
        return false;
      }
    }
    return true;
  }
}
