import static org.bytedeco.pytorch.global.torch.*;
import static support.Checks.show;

import java.nio.Buffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import org.bytedeco.javacpp.indexer.FloatIndexer;
import org.bytedeco.javacpp.indexer.Indexer;
import org.bytedeco.pytorch.*;

/** Java's data goes into tensors, and comes out through buffers, indexers and pointers. */
public class TensorData {
  public static void main(String[] args) {
    creation();
    sharing();
    items();
    Failures.expect(
        "two elements as an item", "2 elements cannot be converted", () -> ones(2).item_float());
    Failures.expect(
        "floats as longs",
        "expected scalar type Long but found Float",
        () -> ones(2).data_ptr_long());
    Failures.expect("a third dimension", "Dimension out of range", () -> ones(2, 2).size(2));
  }

  private static void creation() {
    describe(Tensor.create((byte) 1, (byte) -2));
    describe(Tensor.create(new byte[] {1, -2}, true));
    describe(Tensor.create(new byte[] {1, -2}, false, 2, 1));
    describe(Tensor.create((short) 1, (short) -2));
    describe(Tensor.create(1, -2));
    describe(Tensor.create(new long[] {1, 1L << 40}, 1, 2));
    describe(Tensor.create(new float[] {1.5f, -2}, 2, 1));
    describe(Tensor.create(1.5, -2));
    describe(Tensor.create(false, true));
    describe(Tensor.create(1.5, -2).to(ScalarType.Half));
    describe(Tensor.create(1.5, -2).to(ScalarType.BFloat16));
  }

  private static void describe(Tensor tensor) {
    Buffer buffer = tensor.createBuffer();
    Indexer indexer = tensor.createIndexer();
    long[] last = Arrays.stream(tensor.shape()).map(size -> size - 1).toArray();
    show(
        tensor.scalar_type().intern() + Arrays.toString(tensor.shape()),
        Text.of(tensor) + " buffer of " + buffer.remaining() + ", last " + indexer.getDouble(last));
  }

  private static void sharing() {
    float[] values = {0, 1, 2, 3, 4, 5};
    Tensor matrix = Tensor.create(values, 2, 3);
    values[0] = 9;
    show("create copies", Text.of(matrix));
    matrix.<FloatBuffer>createBuffer().put(1, 10);
    matrix.<FloatBuffer>createBuffer(2).put(20);
    matrix.data_ptr_float().put(3, 30);
    FloatIndexer transposed = matrix.t().createIndexer();
    transposed.put(1, 1, 40);
    show("buffers and indexers share", Text.of(matrix));
    show(
        "an indexer follows strides",
        transposed.get(2, 0) + " " + Arrays.toString(transposed.sizes()));
    show("a row starts at its offset", matrix.get(1).<FloatBuffer>createBuffer().get(0));
    show("an indirect indexer", matrix.<FloatIndexer>createIndexer(false).get(1, 2));
    show("a scalar has no dimensions", Arrays.toString(matrix.sum().shape()));
  }

  private static void items() {
    Tensor number = Tensor.create(100.5);
    show(
        "items",
        number.item_double()
            + " "
            + number.item_float()
            + " "
            + number.item_long()
            + " "
            + number.item_int()
            + " "
            + number.item_short()
            + " "
            + number.item_char()
            + " "
            + number.item_byte()
            + " "
            + number.item_bool());
  }
}
