import static org.bytedeco.tensorflow.global.tensorflow.*;

import org.bytedeco.tensorflow.*;

/** ClientSession, resource variables and partial shapes, which the 1.15 preset did not have. */
public class ClientSessions {
  public static void main(String[] args) {
    Scope root = Scope.NewRootScope();
    Placeholder x =
        new Placeholder(root, DT_FLOAT, Placeholder.Shape(new PartialTensorShape(-1, 2)));
    VarHandleOp total = new VarHandleOp(root, DT_FLOAT, new PartialTensorShape(new long[] {2}));
    var reset =
        new AssignVariableOp(root, total.asInput(), new Input(Tensor.create(new float[2], 2)));
    var add =
        new AssignAddVariableOp(
            root, total.asInput(), new Sum(root, x.asInput(), new Input(0)).asInput());
    OutputVector read =
        new OutputVector(new ReadVariableOp(root, total.asInput(), DT_FLOAT).asOutput());

    ClientSession session = new ClientSession(root);
    TensorVector results = new TensorVector();
    var feeds =
        new OutputInitializerMap()
            .put(
                x.asOutput(), new Input.Initializer(Tensor.create(new float[] {1, 2, 3, 4}, 2, 2)));
    OperationVector steps =
        new OperationVector(reset.operation(), add.operation(), add.operation());
    for (Operation step : steps) {
      TF_CHECK_OK(session.Run(feeds, new OutputVector(), new OperationVector(step), results));
    }
    TF_CHECK_OK(session.Run(read, results));
    Support.show("total", results.get(0));

    System.out.println(
        "unfed "
            + (session.Run(new OutputVector(x.asOutput()), results).code() == INVALID_ARGUMENT));
    Support.refused("unbuilt", () -> session.Run(new OutputVector(new Output()), results));
    Support.refused("target", () -> new ClientSession(root, "nonsense"));
    Support.refused("partial shape", () -> new PartialTensorShape(1L << 40, 1L << 40));
    Support.refused("joined", () -> new PartialTensorShape(1L << 40, 2).Concatenate(1L << 40));
    for (int type : ToSet(DT_BOOL).or(ToSet(DT_FLOAT)))
      System.out.println(DataTypeString(type).getString());
  }
}
