import static org.bytedeco.tensorflow.global.tensorflow.*;

import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.tensorflow.*;

/** The kinds of attribute, input and output that op classes have. */
public class Ops {
  public static void main(String[] args) throws InterruptedException {
    Scope root = Scope.NewRootScope();
    Input image = new Input(Tensor.create(new float[] {1, 2, 3, 4, 5, 6, 7, 8, 9}, 1, 3, 3, 1));
    Input ones = new Input(Const(root, 1f, new TensorShape(2, 2, 1, 1)));
    // Attrs only point at their lists and strings.
    Conv2D.Attrs corners = Conv2D.Dilations(1, 2, 2, 1).DataFormat("NHWC");
    Squeeze.Attrs outer = new Squeeze.Attrs().Axis(0, 3);
    Support.collect();
    Conv2D windows = new Conv2D(root, image, ones, new int[] {1, 1, 1, 1}, "VALID");
    Conv2D dilated =
        new Conv2D(
            root, image, ones, new IntPointer(1, 1, 1, 1), new BytePointer("VALID"), corners);
    Squeeze square = new Squeeze(root, windows.asInput(), outer);
    MatMul product = new MatMul(root, square.asInput(), square.asInput(), MatMul.TransposeB(true));
    Split rows = new Split(root, new Input(0), square.asInput(), 2);
    AddN sum = new AddN(root, new InputList(rows.output()));
    TopK top = new TopK(root, new Input(rows.get(1)), new Input(1));
    CastOp place = new CastOp(root, new Input(top.indices()), DT_FLOAT);
    StringToNumber parsed = new StringToNumber(root, new Input("2.5"));

    DataTypeVector types = parsed.node().output_types();

    FIFOQueue queue = new FIFOQueue(root, types, FIFOQueue.Capacity(2));
    QueueEnqueue put =
        new QueueEnqueue(root, queue.asInput(), new InputList(new OutputVector(parsed.asOutput())));
    QueueDequeue take =
        new QueueDequeue(root.WithControlDependencies(put.operation()), queue.asInput(), types);

    Session session = Support.start(root);
    Support.show("windows", Support.fetch(session, square.asOutput()));
    Support.show("dilated", Support.fetch(session, dilated.output()));
    Support.show("product", Support.fetch(session, product.product()));
    Support.show("sum", Support.fetch(session, sum.asOutput()));
    Support.show("place", Support.fetch(session, place.asOutput()));
    Support.show("queued", Support.fetch(session, take.get(0)));

    Output[] constants = {
      Const(root, (byte) 1),
      Const(root, (short) 1),
      Const(root, 1),
      Const(root, 1L),
      Const(root, 1f),
      Const(root, 1.0),
      Const(root, true),
      Const(root, "1")
    };
    for (Output constant : constants)
      System.out.print(DataTypeString(constant.type()).getString() + ";");
    System.out.println();

    Output orphan = new Placeholder(Scope.NewRootScope().WithOpName("orphan"), DT_INT32).asOutput();
    Output constant = Const(Scope.NewRootScope().WithOpName("constant"), 1);
    Support.collect();
    System.out.println(orphan.name().getString() + " " + constant.name().getString());
  }
}
