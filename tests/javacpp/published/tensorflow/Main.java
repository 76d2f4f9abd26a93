import java.util.Arrays;
import java.util.Map;
import org.bytedeco.javacpp.Pointer;
import org.tensorflow.*;
import org.tensorflow.exceptions.TFInvalidArgumentException;
import org.tensorflow.ndarray.NdArrays;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.ndarray.StdArrays;
import org.tensorflow.op.Ops;
import org.tensorflow.op.core.Placeholder;
import org.tensorflow.op.core.Variable;
import org.tensorflow.types.*;

/** TensorFlow Java, which holds its handles in pointer scopes and gives them deallocators. */
public class Main {
  static void eager() {
    try (EagerSession session = EagerSession.create()) {
      Ops tf = Ops.create(session);
      Operand<TFloat32> square = tf.constant(new float[][] {{1, 2}, {3, 4}});
      TFloat32 product = tf.linalg.matMul(square, square).asTensor();
      System.out.println("eager " + Arrays.deepToString(StdArrays.array2dCopyOf(product)));
      String text = "a text that is too long to be stored in place";
      TString upper =
          tf.strings.upper(tf.constant(NdArrays.vectorOfObjects("short", text))).asTensor();
      System.out.println(upper.getObject(0) + ", " + upper.getObject(1));
      try {
        tf.linalg.matMul(square, tf.constant(new float[3][3]));
      } catch (TFInvalidArgumentException e) {
        System.out.println(e.getMessage());
      }
    }
  }

  /** Learns the slope of {@code y = 3x}, and saves the model. */
  static void train() throws Exception {
    try (Graph graph = new Graph();
        Session session = new Session(graph)) {
      Ops tf = Ops.create(graph);
      Placeholder<TFloat32> x = tf.placeholder(TFloat32.class, Placeholder.shape(Shape.of(-1)));
      Variable<TFloat32> slope = tf.variable(tf.constant(0f));
      Operand<TFloat32> y = tf.math.mul(x, slope);
      Operand<TFloat32> error = tf.math.sub(y, tf.math.mul(x, tf.constant(3f)));
      Operand<TFloat32> loss = tf.math.mean(tf.math.square(error), tf.constant(0));
      Operand<TFloat32> gradient = tf.gradients(loss, Arrays.asList(slope)).dy(0);
      var step = tf.train.applyGradientDescent(slope, tf.constant(0.05f), gradient);
      session.initialize();
      for (int i = 0; i < 200; i++) {
        try (TFloat32 batch = TFloat32.vectorOf(1, 2, 3)) {
          session.runner().feed(x, batch).addTarget(step).run().close();
        }
      }
      Signature signature = Signature.builder().input("x", x).output("y", y).build();
      SavedModelBundle.exporter("model")
          .withFunction(SessionFunction.create(signature, session))
          .export();
    }
  }

  static Signature doubling(Ops tf) {
    Placeholder<TInt64> x = tf.placeholder(TInt64.class);
    return Signature.builder().input("x", x).output("y", tf.math.add(x, x)).build();
  }

  public static void main(String[] args) throws Exception {
    eager();
    train();
    try (SavedModelBundle model = SavedModelBundle.load("model");
        TFloat32 x = TFloat32.vectorOf(10);
        Result result = model.call(Map.of("x", x))) {
      System.out.println("trained " + Math.round(((TFloat32) result.get(0)).getFloat(0)));
    }
    try (ConcreteFunction function = ConcreteFunction.create(Main::doubling);
        TInt64 x = TInt64.scalarOf(21);
        TInt64 y = (TInt64) function.call(x)) {
      System.out.println("function " + y.getLong());
    }

    TFloat32 closed = TFloat32.scalarOf(1);
    closed.close();
    try {
      closed.asRawTensor().data();
    } catch (IllegalStateException e) {
      System.out.println("closed " + e.getMessage());
    }

    long before = Pointer.physicalBytes();
    for (int i = 0; i < 300; i++) {
      try (EagerSession session = EagerSession.create()) {
        Ops tf = Ops.create(session);
        tf.fill(tf.array(2_500_000), tf.constant(1f)).asTensor().getFloat(i);
      }
    }
    System.out.println("3 GB in less than 1 " + (Pointer.physicalBytes() - before < 1L << 30));
  }
}
