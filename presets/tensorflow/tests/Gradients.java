import static org.bytedeco.tensorflow.global.tensorflow.*;

import java.nio.FloatBuffer;
import org.bytedeco.tensorflow.*;

/** A program written for the TensorFlow 1.15 preset: y = Ax, and the gradient of |y|^2. */
public class Gradients {
  public static void main(String[] args) {
    Scope root = Scope.NewRootScope();
    Output a = Const(root, Tensor.create(new float[] {3, 2, -1, 0}, new TensorShape(2, 2)));
    Placeholder x = new Placeholder(root.WithOpName("x"), DT_FLOAT);
    MatMul y = new MatMul(root.WithOpName("y"), new Input(a), x.asInput());
    Sum norm = new Sum(root, new Square(root, y.asInput()).asInput(), new Input(0));
    OutputVector slopes = new OutputVector();
    TF_CHECK_OK(
        AddSymbolicGradients(
            root, new OutputVector(norm.asOutput()), new OutputVector(x.asOutput()), slopes));
    new Identity(root.WithOpName("slope"), new Input(slopes.get(0)));

    GraphDef graph = new GraphDef();
    TF_CHECK_OK(root.ToGraphDef(graph));
    Session session = new Session(new SessionOptions());
    TF_CHECK_OK(session.Create(graph));
    Tensor ones = Tensor.create(new float[] {1, 1}, new TensorShape(2, 1));
    var feeds = new StringTensorPairVector(new String[] {"x"}, new Tensor[] {ones});
    TensorVector results = new TensorVector();
    TF_CHECK_OK(
        session.Run(feeds, new StringVector("y:0", "slope:0"), new StringVector(), results));
    for (int i = 0; i < 2; i++) {
      FloatBuffer values = results.get(i).createBuffer();
      System.out.println(values.get(0) + " " + values.get(1));
    }

    Status missing = session.Run(feeds, new StringVector("nothing:0"), new StringVector(), results);
    System.out.println(
        "missing " + missing.ok() + " " + missing.error_message().getString().contains("nothing"));
    try {
      TF_CHECK_OK(missing);
    } catch (RuntimeException e) {
      System.out.println("still running");
    }
  }
}
