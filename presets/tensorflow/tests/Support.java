import static org.bytedeco.tensorflow.global.tensorflow.*;

import java.nio.FloatBuffer;
import java.util.Arrays;
import org.bytedeco.tensorflow.*;

/** What the programs share. */
final class Support {
  private Support() {}

  static Session start(Scope root) {
    GraphDef graph = new GraphDef();
    TF_CHECK_OK(root.ToGraphDef(graph));
    Session session = new Session(new SessionOptions());
    TF_CHECK_OK(session.Create(graph));
    return session;
  }

  static Tensor fetch(Session session, Output output) {
    TensorVector results = new TensorVector();
    TF_CHECK_OK(
        session.Run(
            new StringTensorPairVector(),
            new StringVector(output.name()),
            new StringVector(),
            results));
    return results.get(0);
  }

  static float[] floats(Tensor tensor) {
    FloatBuffer buffer = tensor.createBuffer();
    float[] values = new float[buffer.remaining()];
    buffer.get(values);
    return values;
  }

  static void show(String what, Tensor tensor) {
    System.out.println(
        what
            + " "
            + tensor.shape().DebugString().getString()
            + " "
            + Arrays.toString(floats(tensor)));
  }

  /** Prints what the action throws, without the session options, whose text varies. */
  static void refused(String what, Runnable action) {
    try {
      action.run();
      System.out.println(what + " was allowed");
    } catch (RuntimeException e) {
      System.out.println(what + ": " + e.getMessage().split("\n|: \\{")[0]);
    }
  }

  static void collect() throws InterruptedException {
    for (int i = 0; i < 3; i++) {
      System.gc();
      java.lang.Thread.sleep(50);
    }
  }
}
