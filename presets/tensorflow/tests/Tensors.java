import static org.bytedeco.tensorflow.global.tensorflow.*;

import java.nio.*;
import org.bytedeco.javacpp.indexer.*;
import org.bytedeco.tensorflow.*;

/** Java's arrays, buffers, indexers and strings, against what TensorFlow itself prints. */
public class Tensors {
  public static void main(String[] args) throws InterruptedException {
    print(Tensor.create(new boolean[] {true, false}, 2));
    print(Tensor.create(new byte[] {-1, 2}, 2));
    print(Tensor.create(new short[] {-300, 2}, 1, 2));
    print(Tensor.create(new int[] {7}));
    print(Tensor.create(new long[] {1L << 40, 2}, 2, 1));
    print(Tensor.create(new float[] {0.5f, 2}, 2));
    print(Tensor.create(new double[] {0.25, 2}, 2));
    print(Tensor.create(new String[] {"a\0b", ""}, 2));
    indexers();
    strings();

    Tensor numbers = Tensor.create(new long[] {1, 2, 3}, 3);
    LongBuffer rest = numbers.createBuffer(1);
    rest.put(rest.position(), 20);
    numbers.tensor_data().put(0, (byte) 10);
    print(numbers);
    FloatBuffer none = Tensor.create(new float[0], 0, 4).createBuffer();
    System.out.println(rest.remaining() + " " + none.remaining());

    // A megabyte goes back to the system when it is freed, so a stale buffer would fault.
    TensorVector results = new TensorVector(new Tensor(DT_INT32, new TensorShape(512, 512)));
    IntBuffer kept = results.get(0).createBuffer();
    kept.put(200_000, 42);
    results.close();
    Support.collect();
    System.out.println("after closing " + kept.get(200_000));
  }

  private static void indexers() {
    Tensor matrix = Tensor.create(new float[6], 2, 3);
    FloatIndexer floats = matrix.createIndexer();
    floats.put(1, 2, 9f);
    print(matrix);
    DoubleIndexer scalar = new Tensor(2.5).createIndexer();
    System.out.println(scalar.get(0));

    Tensor bytes = new Tensor(DT_UINT8, new TensorShape(1, 1));
    bytes.<UByteIndexer>createIndexer().put(0, 200);
    print(bytes);
    Tensor half = new Tensor(DT_HALF, new TensorShape(1, 1));
    half.<HalfIndexer>createIndexer().put(0, 1.5f);
    print(half);
    Tensor brain = new Tensor(DT_BFLOAT16, new TensorShape(1, 1));
    brain.<Bfloat16Indexer>createIndexer().put(0, -2.5f);
    print(brain);
    Tensor flags = Tensor.create(new boolean[2], 2);
    flags.<BooleanIndexer>createIndexer().put(1, true);
    print(flags);

    Tensor complex = new Tensor(DT_COMPLEX64, new TensorShape(1, 1));
    complex.<FloatIndexer>createIndexer().put(0, 0, 0, 3f).put(0, 0, 1, 4f);
    Scope root = Scope.NewRootScope();
    Output length = new ComplexAbs(root, new Input(complex)).asOutput();
    Support.show("length", Support.fetch(Support.start(root), length));
  }

  private static void strings() {
    Tensor tensor =
        Tensor.create(new String[] {"one", "a string that is too long to lie inline"}, 2);
    StringArray strings = tensor.createStringArray();
    strings.position(0).put("two").put(0, 'T');
    strings.position(1).resize(8);
    print(tensor);
    System.out.println(
        strings.capacity() + " " + strings.size() + " " + (char) strings.get(2) + " " + strings);
  }

  private static void print(Tensor tensor) {
    System.out.println(tensor.DebugString(8).getString());
  }
}
