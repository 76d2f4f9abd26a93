import static org.bytedeco.tensorflow.global.tensorflow.*;

import java.util.Locale;
import org.bytedeco.tensorflow.*;

/** Builds a graph, sends it through a file, and trains it until it finds y = 2a - 3b + 0.5. */
public class Regression {
  public static void main(String[] args) {
    GraphDef written = new GraphDef();
    TF_CHECK_OK(model().ToGraphDef(written));
    TF_CHECK_OK(WriteBinaryProto(Env.Default(), "graph.pb", written));
    GraphDef graph = new GraphDef();
    TF_CHECK_OK(ReadBinaryProto(Env.Default(), "graph.pb", graph));
    System.out.println("read back " + (graph.node_size() == written.node_size()));

    Session session = new Session(new SessionOptions());
    TF_CHECK_OK(session.Create(graph));
    Tensor x = Tensor.create(new float[] {0, 0, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1}, 4, 3);
    Tensor y = Tensor.create(new float[] {0.5f, 2.5f, -2.5f, -0.5f}, 4, 1);
    var feeds = new StringTensorPairVector(new String[] {"x", "y"}, new Tensor[] {x, y});
    TensorVector results = new TensorVector();
    Status early = session.Run(feeds, new StringVector("loss"), new StringVector(), results);
    System.out.println("before initialising " + (early.code() == FAILED_PRECONDITION));
    TF_CHECK_OK(session.Run(feeds, new StringVector(), new StringVector("initialise"), results));
    TF_CHECK_OK(session.Run(feeds, new StringVector("loss"), new StringVector(), results));
    Support.show("first loss", results.get(0));
    for (int step = 0; step < 400; step++) {
      TF_CHECK_OK(session.Run(feeds, new StringVector(), new StringVector("train"), results));
    }
    TF_CHECK_OK(session.Run(feeds, new StringVector("weights"), new StringVector(), results));
    float[] weights = Support.floats(results.get(0));
    System.out.printf(Locale.ROOT, "%.3f %.3f %.3f%n", weights[0], weights[1], weights[2]);
    TF_CHECK_OK(session.Close());

    badGraphs(graph);
  }

  private static Scope model() {
    Scope root = Scope.NewRootScope();
    Placeholder x = new Placeholder(root.WithOpName("x"), DT_FLOAT);
    Placeholder y = new Placeholder(root.WithOpName("y"), DT_FLOAT);
    TensorShape shape = new TensorShape(3, 1);
    Variable weights =
        new Variable(root.WithOpName("weights"), shape.asPartialTensorShape(), DT_FLOAT);
    new Assign(root.WithOpName("initialise"), weights.asInput(), new Input(Const(root, 0f, shape)));
    MatMul guess = new MatMul(root, x.asInput(), weights.asInput());
    Square squares = new Square(root, new Subtract(root, guess.asInput(), y.asInput()).asInput());
    Mean loss =
        new Mean(
            root.WithOpName("loss"),
            squares.asInput(),
            new Input(Tensor.create(new int[] {0, 1}, 2)));
    OutputVector slopes = new OutputVector();
    TF_CHECK_OK(
        AddSymbolicGradients(
            root, new OutputVector(loss.asOutput()), new OutputVector(weights.asOutput()), slopes));
    new ApplyGradientDescent(
        root.WithOpName("train"), weights.asInput(), new Input(0.3f), new Input(slopes.get(0)));
    return root;
  }

  private static void badGraphs(GraphDef graph) {
    Scope root = Scope.NewRootScope();
    Output matrix = Const(root, 1f, new TensorShape(2, 3));
    MatMul mismatched = new MatMul(root, new Input(matrix), new Input(matrix));
    Square later = new Square(root, mismatched.asInput());
    System.out.println("scope " + root.ok() + " " + (root.status().code() == INVALID_ARGUMENT));
    Support.refused("ToGraphDef", () -> TF_CHECK_OK(root.ToGraphDef(new GraphDef())));
    Support.refused("name", () -> later.asOutput().name());
    Support.refused(
        "gradients",
        () ->
            AddSymbolicGradients(
                root,
                new OutputVector(later.asOutput()),
                new OutputVector(matrix),
                new OutputVector()));

    graph.mutable_node(0).set_op("Nonsense");
    Status unknown = new Session(new SessionOptions()).Create(graph);
    System.out.println(
        "unknown op "
            + unknown.ok()
            + " "
            + unknown.error_message().getString().contains("Nonsense"));
    TF_CHECK_OK(WriteStringToFile(Env.Default(), "junk.pb", "no graph"));
    System.out.println("junk " + (ReadBinaryProto(Env.Default(), "junk.pb", graph).ok()));
  }
}
