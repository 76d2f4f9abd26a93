import static org.bytedeco.pytorch.global.torch.*;
import static support.Checks.collect;
import static support.Checks.refused;
import static support.Checks.show;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.javacpp.indexer.FloatIndexer;
import org.bytedeco.pytorch.*;

/** Neither Java nor libtorch reads past memory that the two share, or after it has moved. */
public class TensorPointers {
  private static final long LARGE = 1 << 20;

  public static void main(String[] args) throws InterruptedException {
    bounds();
    moves();
    lending();
  }

  private static void bounds() throws InterruptedException {
    FloatPointer row;
    try (PointerScope scope = new PointerScope()) {
      row = Tensor.create(new float[] {1, 2, 3, 4}, 2, 2).get(1).data_ptr_float();
    }
    collect();
    show("within the storage", row.get(1) + " " + row.get(-2));
    refused("past its end", () -> row.get(2));
    refused("before its start", () -> row.put(-3, 0));
    refused("a cast", () -> new FloatPointer(ones(4).data_ptr()).get(4));
    refused("a larger capacity", () -> ones(4).data_ptr_float().capacity(5).asBuffer());
    refused("for reading", () -> new BytePointer(ones(4).const_data_ptr()).get(16));
    Failures.expect("another type", "expected scalar type", () -> ones(4).data_ptr_long());
    show("no elements", zeros(0).data_ptr());
  }

  private static void moves() {
    Tensor tensor = ones(LARGE);
    FloatBuffer buffer = tensor.createBuffer();
    FloatPointer pointer = tensor.data_ptr_float();
    FloatIndexer indexer = tensor.createIndexer();
    tensor.resize_(LARGE / 2);
    show("after shrinking", buffer.get(1) + " " + pointer.get(1) + " " + indexer.get(1));
    tensor.view(-1).resize_(4 * LARGE);
    show("a buffer throws", isRefused(() -> buffer.get(1)));
    show("a pointer throws", isRefused(() -> pointer.get(1)));
    show("an indexer throws", isRefused(() -> indexer.get(1)));
    FloatBuffer again = tensor.createBuffer();
    show("a new buffer", again.get(1));
    add_out(tensor.resize_(0), ones(8 * LARGE), ones(1));
    show("an output's buffer throws", isRefused(() -> again.get(1)));
    FloatBuffer old = tensor.createBuffer();
    tensor.set_(zeros(2));
    show("set_ leaves the old storage", old.get(1));
  }

  /** The exception depends on the JDK. */
  private static boolean isRefused(Runnable use) {
    try {
      use.run();
      return false;
    } catch (NullPointerException | IllegalStateException | IndexOutOfBoundsException e) {
      return true;
    }
  }

  private static void lending() {
    FloatPointer six = new FloatPointer(1, 2, 3, 4, 5, 6);
    show("all of it", from_blob(six, 2, 3).sum().item_float());
    show("with strides", from_blob(six, new long[] {2}, new long[] {5}).sum().item_float());
    Failures.expect(
        "a larger shape", "needs 28 bytes, but the data has 24", () -> from_blob(six, 7));
    Failures.expect(
        "wider strides", "needs 28 bytes", () -> from_blob(six, new long[] {2}, new long[] {6}));
    Failures.expect(
        "wider elements", "needs 48 bytes", () -> from_blob(six, new long[] {6}, ScalarType.Long));
    Failures.expect("from a position", "has 20", () -> from_blob(six.getPointer(1), 6));
    Failures.expect(
        "a buffer", "has 8", () -> from_blob(new BytePointer(ByteBuffer.allocateDirect(8)), 3));
    Failures.expect("another tensor", "has 8", () -> from_blob(ones(2).data_ptr(), 3));
    Failures.expect("nothing", "The data is null", () -> from_blob(null, 3));
  }
}
