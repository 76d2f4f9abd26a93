import static org.bytedeco.tensorflow.global.tensorflow.*;

import java.nio.IntBuffer;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.tensorflow.*;

/** Each of these mistakes ends a C++ program. */
public class Guards {
  public static void main(String[] args) throws InterruptedException {
    Tensor matrix = Tensor.create(new float[6], 2, 3);
    Tensor words = Tensor.create(new String[] {"a"}, 1);
    Support.refused("floats as strings", matrix::createStringArray);
    Support.refused("strings as numbers", words::createBuffer);
    Support.refused("strings by index", words::createIndexer);
    try {
      IntBuffer wrong = matrix.createBuffer();
      System.out.println(wrong);
    } catch (ClassCastException e) {
      System.out.println("floats as ints: ClassCastException");
    }
    Support.refused(
        "no memory",
        () -> new Tensor(DT_FLOAT, new TensorShape(1L << 30, 1L << 30)).createBuffer());
    Support.refused("short array", () -> Tensor.create(new int[5], 2, 3));
    Support.refused("past the buffer", () -> matrix.createBuffer(7));
    Support.refused("past the strings", () -> words.createStringArray().position(1).size());
    Support.refused("past the string", () -> words.createStringArray().get(1));
    Support.refused("element type", () -> new Tensor(DT_INVALID, matrix.shape()));
    Support.refused("dimension", () -> matrix.dim_size(2));
    Support.refused("slice", () -> matrix.Slice(1, 3));
    Support.refused("row", () -> matrix.SubSlice(2));
    Support.refused("row of a scalar", () -> new Tensor(1f).SubSlice(0));
    Support.refused(
        "reinterpret",
        () -> new Tensor().UnsafeCopyFromInternal(matrix, DT_DOUBLE, matrix.shape()));
    System.out.println(
        matrix.dim_size(1)
            + " "
            + matrix.Slice(1, 2).NumElements()
            + " "
            + matrix.SubSlice(1).dims());
    try {
      System.out.println(depth());
    } catch (StackOverflowError e) {
      System.out.println("the stack still has its guard");
    }
    shapes();
    graphs();
    handles();
    outputs();

    SessionOptions options = new SessionOptions().target(new BytePointer("nonsense"));
    Support.refused("target", () -> new Session(options));
    Support.refused("status", () -> TF_CHECK_OK(new Status(NOT_FOUND, "gone")));
    TF_CHECK_OK(Status.OK());
    Status status = new Status();
    System.out.println(status.equals(Status.OK()) + " " + status.code());
    status.Update(new Status(ABORTED, "first"));
    status.Update(new Status(INTERNAL, "second"));
    System.out.println(status.notEquals(Status.OK()) + " " + status.error_message().getString());
  }

  /** TensorFlow makes the stacks executable, which removes their guard pages. */
  private static int depth() {
    return depth() + 1;
  }

  private static void shapes() {
    TensorShape shape = new TensorShape(2, 3);
    Support.refused("negative", () -> new TensorShape(2, -1));
    Support.refused("overflow", () -> new TensorShape(1L << 40, 1L << 40));
    Support.refused("rank", () -> new TensorShape(new long[255]));
    TensorShapeProto unknown = new TensorShapeProto();
    unknown.add_dim().set_size(-1);
    Support.refused("from a message", () -> new TensorShape(unknown));
    Support.refused("dim", () -> unknown.dim(1));
    Support.refused("dim_size", () -> shape.dim_size(-1));
    Support.refused("unknown rank", () -> new PartialTensorShape().dim_size(0));
    Support.refused("AddDim", () -> shape.AddDim(-2));
    Support.refused("InsertDim", () -> shape.InsertDim(3, 1));
    Support.refused("set_dim", () -> shape.set_dim(2, 1));
    Support.refused("RemoveDim", () -> shape.RemoveDim(2));
    Support.refused("RemoveLastDims", () -> shape.RemoveLastDims(3));
    Support.refused("RemoveDimRange", () -> shape.RemoveDimRange(3, 4));
    Support.refused("AppendShape", () -> shape.AppendShape(new TensorShape(1L << 31, 1L << 31)));
    shape.AddDim(4);
    shape.InsertDim(0, 1);
    shape.set_dim(1, 5);
    shape.RemoveDim(2);
    System.out.println(shape.DebugString().getString());
  }

  private static void graphs() {
    Scope root = Scope.NewRootScope();
    Split halves = new Split(root, new Input(0), new Input(Tensor.create(new int[4], 4)), 2);
    Support.refused("part", () -> halves.get(2));
    Support.refused("output", () -> halves.operation().output(2));
    Support.refused("input", () -> halves.operation().input(2));
    Support.refused("input type", () -> halves.operation().node().input_type(-1));
    Support.refused("no op", () -> new Output().type());
    Support.refused("no operation", () -> new Operation().num_outputs());
    Support.refused("colocate", () -> root.ColocateWith(new Output()));
    Support.refused("depend", () -> root.WithControlDependencies(new Output()));
    Support.refused("node", () -> new GraphDef().node(0));
    Support.refused("any list", () -> new OpDef().mutable_attr(-1));
    Support.refused("a setter", () -> new TensorProto().set_float_val(0, 1));
  }

  private static void handles() {
    TF_Status status = TF_Status.newStatus();
    TF_Graph graph = TF_Graph.newGraph();
    Support.refused("status", () -> TF_GetCode(null));
    Support.refused(
        "graph", () -> TF_NewSession(null, TF_SessionOptions.newSessionOptions(), status));
    Support.refused("operation", () -> TF_OperationName(TF_GraphOperationByName(graph, "none")));
    Support.refused("tensor", () -> TF_TensorData(null));
    Support.refused("name", () -> TF_GraphOperationByName(graph, (String) null));
    Support.refused("output", () -> TF_OperationOutputType(new TF_Output()));
    TF_DeleteFunction(null);
  }

  /** Nothing but the vectors is left to keep the graphs alive. */
  private static void outputs() throws InterruptedException {
    OutputVector made = new OutputVector();
    OutputVector filled = new OutputVector();
    try (Scope root = Scope.NewRootScope()) {
      made.push_back(Const(root.WithOpName("pushed"), 1f));
    }
    try (Scope root = Scope.NewRootScope();
        Output x = Const(root, 2f);
        Square square = new Square(root, new Input(x));
        Output y = square.asOutput();
        OutputVector outputs = new OutputVector(y);
        OutputVector inputs = new OutputVector(x)) {
      TF_CHECK_OK(AddSymbolicGradients(root, outputs, inputs, filled));
    }
    Support.collect();
    System.out.println(made.get(0).name().getString() + " " + filled.get(0).type());
  }
}
