import static org.bytedeco.pytorch.global.torch.*;
import static support.Checks.collect;
import static support.Checks.refused;
import static support.Checks.settled;
import static support.Checks.show;

import java.nio.FloatBuffer;
import java.util.concurrent.atomic.AtomicInteger;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.javacpp.indexer.FloatIndexer;
import org.bytedeco.pytorch.*;

/** What comes from a tensor or goes into one either stays valid or throws. */
public class TensorLifetimes {
  /** So large that the C library unmaps it when freed, and a stale read would crash. */
  private static final int LARGE = 10 << 20;

  public static void main(String[] args) throws InterruptedException {
    closedTensor();
    closedHolders();
    lentMemory();
    lentWithDeleter();
    borrowedArguments();
  }

  private static void closedTensor() throws InterruptedException {
    Tensor tensor = ones(2, LARGE / 2);
    Tensor row = tensor.get(1);
    LongArrayRef sizes = tensor.sizes();
    tensor.close();
    refused("a closed tensor", tensor::numel);
    refused("as an argument", () -> row.add(tensor));
    show("its row", row.get(7).item_float());
    row.close();
    collect();
    show("its sizes", sizes.get(0));

    FloatBuffer buffer;
    FloatIndexer indexer;
    FloatPointer pointer;
    try (PointerScope scope = new PointerScope()) {
      buffer = ones(LARGE).createBuffer();
      indexer = ones(LARGE).createIndexer();
      pointer = ones(LARGE).data_ptr_float();
    }
    collect();
    show(
        "data after a scope",
        buffer.get(LARGE - 1) + " " + indexer.get(LARGE - 1) + " " + pointer.get(LARGE - 1));
  }

  private static void closedHolders() throws InterruptedException {
    Tensor best = Tensor.create(1f, 3f, 2f).topk(1).get0();
    Tensor piece = Tensor.create(1f, 3f, 2f).split(1).get(2);
    DoublePointer rate = new AdamOptions(0.25).lr();
    collect();
    show(
        "parts of collected objects",
        best.item_float() + " " + piece.item_float() + " " + rate.get());

    TensorVector pieces = ones(2).split(1);
    Tensor element = pieces.get(0);
    pieces.close();
    refused("an element of a closed vector", element::numel);
    AdamOptions options = new AdamOptions();
    DoublePointer setting = options.lr();
    options.close();
    refused("a setting of closed options", () -> setting.put(1));
  }

  private static void lentMemory() throws InterruptedException {
    collect();
    long before = Pointer.totalBytes();
    Tensor tail = from_blob(filled(), LARGE).narrow(0, LARGE - 2, 2);
    collect();
    show("lent memory, dropped", Text.of(tail));
    tail.close();
    show(
        "still allocated after its storage",
        settled(() -> (int) ((Pointer.totalBytes() - before) / LARGE), 0));

    Tensor kept;
    try (PointerScope scope = new PointerScope()) {
      kept = from_blob(filled(), LARGE).narrow(0, LARGE - 2, 2).retainReference();
    }
    collect();
    show("lent memory, out of scope", Text.of(kept));
  }

  private static void lentWithDeleter() throws InterruptedException {
    AtomicInteger calls = new AtomicInteger();
    Tensor tensor =
        from_blob(
            new FloatPointer(1f, 2f),
            new long[] {2},
            new PointerConsumer() {
              @Override
              public void call(Pointer memory) {
                calls.incrementAndGet();
              }
            });
    show("deleter calls while in use", settled(calls::get, 0));
    tensor.close();
    show("and afterwards", settled(calls::get, 1));
  }

  /** Each of these only points at its argument in C++. */
  private static void borrowedArguments() throws InterruptedException {
    LongArrayRef shape = new LongArrayRef(new long[] {2, 1}, 2);
    TensorArrayRef tensors = new TensorArrayRef(new TensorVector(ones(1), zeros(1)));
    StringViewOptional mode = new StringViewOptional("floor");
    collect();
    show("borrowed arguments", Text.of(cat(tensors).view(shape).div(new Scalar(0.4), mode)));
  }

  private static FloatPointer filled() {
    return new FloatPointer(LARGE).put(LARGE - 2, 4).put(LARGE - 1, 5);
  }
}
