import static org.bytedeco.tensorflow.global.tensorflow.*;

import java.nio.FloatBuffer;
import java.util.Random;
import org.bytedeco.tensorflow.*;

/** Fits a line to noisy points by gradient descent. */
public class Demo {
  private static final int POINTS = 200;

  public static void main(String[] args) {
    Scope root = Scope.NewRootScope();
    Placeholder x = new Placeholder(root.WithOpName("x"), DT_FLOAT);
    Placeholder y = new Placeholder(root.WithOpName("y"), DT_FLOAT);
    TensorShape shape = new TensorShape(2, 1);
    Variable line = new Variable(root.WithOpName("line"), shape.asPartialTensorShape(), DT_FLOAT);
    new Assign(root.WithOpName("initialise"), line.asInput(), new Input(Const(root, 0f, shape)));
    MatMul guess = new MatMul(root, x.asInput(), line.asInput());
    SquaredDifference errors = new SquaredDifference(root, guess.asInput(), y.asInput());
    Input everyAxis = new Input(Tensor.create(new int[] {0, 1}, 2));
    Mean loss = new Mean(root.WithOpName("loss"), errors.asInput(), everyAxis);
    OutputVector slopes = new OutputVector();
    TF_CHECK_OK(
        AddSymbolicGradients(
            root, new OutputVector(loss.asOutput()), new OutputVector(line.asOutput()), slopes));
    new ApplyGradientDescent(
        root.WithOpName("train"), line.asInput(), new Input(0.2f), new Input(slopes.get(0)));
    GraphDef graph = new GraphDef();
    TF_CHECK_OK(root.ToGraphDef(graph));

    try (Session session = new Session(new SessionOptions())) {
      TF_CHECK_OK(session.Create(graph));
      StringTensorPairVector points = points();
      TensorVector results = new TensorVector();
      TF_CHECK_OK(session.Run(points, new StringVector(), new StringVector("initialise"), results));
      for (int step = 0; step <= 60; step++) {
        TF_CHECK_OK(
            session.Run(points, new StringVector("loss"), new StringVector("train"), results));
        FloatBuffer value = results.get(0).createBuffer();
        if (step % 10 == 0) System.out.printf("step %2d: loss %.4f%n", step, value.get(0));
      }
      TF_CHECK_OK(session.Run(points, new StringVector("line"), new StringVector(), results));
      FloatBuffer found = results.get(0).createBuffer();
      System.out.printf("y = %.2f x + %.2f%n", found.get(0), found.get(1));
    }
  }

  /** Points near y = 3 x + 2. Each x has a 1 beside it, which the intercept multiplies. */
  private static StringTensorPairVector points() {
    Random random = new Random(1);
    float[] xs = new float[2 * POINTS];
    float[] ys = new float[POINTS];
    for (int i = 0; i < POINTS; i++) {
      xs[2 * i] = random.nextFloat(-1, 1);
      xs[2 * i + 1] = 1;
      ys[i] = 3 * xs[2 * i] + 2 + (float) random.nextGaussian(0, 0.1);
    }
    Tensor[] values = {Tensor.create(xs, POINTS, 2), Tensor.create(ys, POINTS, 1)};
    return new StringTensorPairVector(new String[] {"x", "y"}, values);
  }
}
