import static org.bytedeco.tensorflow.global.tensorflow.*;

import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.tensorflow.*;

/** Protocol buffers that Java fills in, and TensorFlow's own ops read. */
public class Messages {
  public static void main(String[] args) {
    Example example = new Example();
    FloatList prices =
        example
            .mutable_features()
            .mutable_feature()
            .get(new BytePointer("price"))
            .mutable_float_list();
    prices.add_value(1.5f);
    prices.add_value(4);
    Example copy = new Example();
    System.out.println(
        copy.ParseFromString(example.SerializeAsString())
            + " "
            + copy.features().feature().get(new BytePointer("price")).float_list().value(1));

    GraphDef graph = new GraphDef();
    NodeDef constant = graph.add_node();
    constant.set_name("three");
    constant.set_op("Const");
    constant.mutable_attr().get(new BytePointer("dtype")).set_type(DT_FLOAT);
    TensorProto value = new TensorProto();
    new Tensor(3f).AsProtoField(value);
    constant.mutable_attr().get(new BytePointer("value")).set_allocated_tensor(value);
    NodeDef square = graph.add_node();
    square.set_name("nine");
    square.set_allocated_op(new BytePointer("Square"));
    square.add_input("three");
    square.mutable_attr().get(new BytePointer("T")).set_type(DT_FLOAT);
    TF_CHECK_OK(WriteTextProto(Env.Default(), "graph.pbtxt", graph));
    GraphDef read = new GraphDef();
    TF_CHECK_OK(ReadTextProto(Env.Default(), "graph.pbtxt", read));

    SessionOptions options = new SessionOptions();
    options
        .config()
        .mutable_graph_options()
        .mutable_optimizer_options()
        .set_opt_level(OptimizerOptions_Level_L0);
    options
        .config()
        .mutable_graph_options()
        .mutable_rewrite_options()
        .set_disable_meta_optimizer(true);
    Session session = new Session(options);
    TF_CHECK_OK(session.Create(read));
    RunOptions traced = new RunOptions();
    traced.set_output_partition_graphs(true);
    RunMetadata metadata = new RunMetadata();
    TensorVector results = new TensorVector();
    TF_CHECK_OK(
        session.Run(
            traced,
            new StringTensorPairVector(),
            new StringVector("nine"),
            new StringVector(),
            results,
            metadata));
    Support.show("nine", results.get(0));
    System.out.println(metadata.partition_graphs(0).DebugString().getString().contains("Square"));

    GraphOptions released = options.config().release_graph_options();
    options.close();
    System.out.println(released.rewrite_options().disable_meta_optimizer());
  }
}
