import static org.bytedeco.tensorflow.global.tensorflow.*;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.bytedeco.javacpp.*;
import org.bytedeco.tensorflow.*;

/** The C API as ND4J uses it, with the string tensors of TensorFlow 1. */
public class CApi {
  private static final TF_Status STATUS = TF_Status.newStatus();

  public static void main(String[] args) throws IOException, InterruptedException {
    System.out.println(TF_Version().getString());
    importedGraph();
    savedModel(Reviews.under(args[0]));
    eager();
  }

  private static void importedGraph() throws InterruptedException {
    Scope root = Scope.NewRootScope();
    new Square(root.WithOpName("y"), new Placeholder(root.WithOpName("x"), DT_FLOAT).asInput());
    GraphDef definition = new GraphDef();
    TF_CHECK_OK(root.ToGraphDef(definition));
    TF_Graph graph = TF_Graph.newGraph();
    TF_ImportGraphDefOptions importing = TF_ImportGraphDefOptions.newImportGraphDefOptions();
    TF_GraphImportGraphDef(
        graph, TF_Buffer.newBufferFromString(new byte[] {1, 2}), importing, STATUS);
    report("corrupt graph");
    TF_GraphImportGraphDef(
        graph, TF_Buffer.newBufferFromString(definition.SerializeAsString()), importing, STATUS);
    check();
    TF_SessionOptions options = TF_SessionOptions.newSessionOptions();
    TF_Session session = TF_Session.newSession(graph, options, STATUS);
    check();
    options.delete();
    Support.collect();

    AtomicInteger freed = new AtomicInteger();
    var deallocator =
        new Deallocator_Pointer_long_Pointer() {
          @Override
          public void call(Pointer data, long length, Pointer argument) {
            freed.addAndGet((int) length);
          }
        };
    FloatPointer data = new FloatPointer(1, 2, 3);
    TF_Tensor x = TF_NewTensor(TF_FLOAT, new long[] {3}, 1, data, 12, deallocator, null);
    TF_Tensor y = run(session, outputs(graph, "x:0"), outputs(graph, "y:0"), x)[0];
    check();
    System.out.println(Arrays.toString(floats(y)) + " " + TF_Dim(y, 0));
    Support.refused("dimension", () -> TF_Dim(y, 1));
    run(session, outputs(graph, "x:0"), outputs(graph, "misspelt:0"), x);
    report("misspelt");
    TF_DeleteTensor(x);
    TF_DeleteTensor(y);
    System.out.println("freed " + freed);
    data.close();
    TF_Tensor owned = TF_Tensor.allocateTensor(TF_FLOAT, new long[] {2}, 8);
    TF_DeleteTensor(owned);
    owned.close();
    Support.refused("deleted by hand", () -> TF_DeleteTensor(owned));
    TF_DeleteBuffer(TF_Buffer.newBufferFromString(new byte[] {1}));
    Support.collect();

    Support.refused("shape", () -> TF_Tensor.allocateTensor(TF_FLOAT, new long[] {-1}, 4));
    Support.refused(
        "size", () -> TF_Tensor.newTensor(TF_FLOAT, new long[] {4}, new FloatPointer(3)));
    session.delete();
    TF_DeleteGraph(graph);
    graph.delete();
    Support.refused("deleted", () -> TF_GraphOperationByName(graph, "x"));
  }

  private static void savedModel(Reviews reviews) {
    TF_Graph graph = TF_Graph.newGraph();
    TF_Buffer description = TF_Buffer.newBuffer();
    TF_Session missing = load("nowhere", graph, description);
    System.out.println("missing " + missing + " " + (TF_GetCode(STATUS) == TF_NOT_FOUND));
    TF_Session session = load(reviews.folder().toString(), graph, description);
    check();
    MetaGraphDef meta = new MetaGraphDef();
    meta.ParseFromArray(description.data(), (int) description.length());
    SignatureDef signature = meta.signature_def().get(kDefaultServingSignatureDefKey());
    TF_Output inputs =
        outputs(
            graph,
            Serving.nameOf(signature.inputs(), "text"),
            Serving.nameOf(signature.inputs(), "extras"));
    TF_Output outputs =
        outputs(
            graph,
            Serving.nameOf(signature.outputs(), "score"),
            Serving.nameOf(signature.outputs(), "verdict"));

    long count = reviews.texts().length;
    TF_Tensor extras =
        TF_Tensor.newTensor(TF_FLOAT, new long[] {count, 2}, new FloatPointer(reviews.extras()));
    TF_Tensor texts = encode(reviews.texts());
    TF_Tensor[] results = run(session, inputs, outputs, texts, extras);
    check();
    System.out.println(
        "rows equal to Python's " + reviews.agreeing(floats(results[0]), decode(results[1])));
    for (TF_Tensor result : results) TF_DeleteTensor(result);

    new LongPointer(TF_TensorData(texts)).put(1, 1 << 20);
    run(session, inputs, outputs, texts, extras);
    report("bad offset");
    TF_CloseSession(session, STATUS);
    TF_DeleteSession(session, STATUS);
    check();
  }

  private static void eager() {
    TFE_ContextOptions options = TFE_NewContextOptions();
    TFE_Context context = TFE_NewContext(options, STATUS);
    TFE_DeleteContextOptions(options);
    TFE_Op op = TFE_NewOp(context, "StringUpper", STATUS);
    for (String[] words : new String[][] {{"mace", "x".repeat(200)}, {}}) {
      TFE_TensorHandle input = TFE_NewTensorHandle(encode(words), STATUS);
      TFE_OpAddInput(op, input, STATUS);
      TFE_TensorHandle output = new TFE_TensorHandle((Pointer) null);
      TFE_Execute(op, output, new int[] {1}, STATUS);
      check();
      TF_Tensor result = TFE_TensorHandleResolve(output, STATUS);
      System.out.println(
          Arrays.stream(decode(result)).map(word -> word.substring(0, 4) + word.length()).toList());
      TF_DeleteTensor(result);
      TFE_DeleteTensorHandle(output);
      TFE_DeleteTensorHandle(input);
      TFE_DeleteOp(op);
      op = TFE_NewOp(context, "StringUpper", STATUS);
    }
    TFE_DeleteOp(op);
    TFE_DeleteContext(context);
  }

  private static TF_Session load(String folder, TF_Graph graph, TF_Buffer description) {
    return TF_LoadSessionFromSavedModel(
        TF_SessionOptions.newSessionOptions(),
        null,
        new BytePointer(folder),
        new PointerPointer<BytePointer>("serve"),
        1,
        graph,
        description,
        STATUS);
  }

  private static TF_Output outputs(TF_Graph graph, String... names) {
    TF_Output outputs = new TF_Output(names.length);
    for (int i = 0; i < names.length; i++) {
      String[] parts = names[i].split(":");
      outputs
          .position(i)
          .oper(TF_GraphOperationByName(graph, parts[0]))
          .index(Integer.parseInt(parts[1]));
    }
    return outputs.position(0);
  }

  private static TF_Tensor[] run(
      TF_Session session, TF_Output inputs, TF_Output outputs, TF_Tensor... values) {
    TF_Tensor[] results = new TF_Tensor[(int) outputs.capacity()];
    PointerPointer<TF_Tensor> fetched = new PointerPointer<>(results.length);
    TF_SessionRun(
        session,
        null,
        inputs,
        new PointerPointer<>(values),
        values.length,
        outputs,
        fetched,
        results.length,
        null,
        0,
        null,
        STATUS);
    if (TF_GetCode(STATUS) == TF_OK) Arrays.setAll(results, i -> new TF_Tensor(fetched.get(i)));
    return results;
  }

  private static float[] floats(TF_Tensor tensor) {
    float[] values = new float[(int) TF_TensorElementCount(tensor)];
    new FloatPointer(TF_TensorData(tensor)).get(values);
    return values;
  }

  private static TF_Tensor encode(String[] strings) {
    byte[][] bytes =
        Arrays.stream(strings)
            .map(string -> string.getBytes(StandardCharsets.UTF_8))
            .toArray(byte[][]::new);
    long table = 8L * bytes.length;
    long size =
        table + Arrays.stream(bytes).mapToLong(each -> TF_StringEncodedSize(each.length)).sum();
    TF_Tensor tensor = TF_Tensor.allocateTensor(TF_STRING, new long[] {bytes.length}, size);
    BytePointer data = new BytePointer(TF_TensorData(tensor));
    long offset = 0;
    for (int i = 0; i < bytes.length; i++) {
      data.position(0).putLong(8L * i, offset);
      offset +=
          TF_StringEncode(
              new BytePointer(bytes[i]),
              bytes[i].length,
              data.position(table + offset),
              size - table - offset,
              STATUS);
      check();
    }
    return tensor;
  }

  private static String[] decode(TF_Tensor tensor) {
    String[] strings = new String[(int) TF_TensorElementCount(tensor)];
    BytePointer data = new BytePointer(TF_TensorData(tensor));
    for (int i = 0; i < strings.length; i++) {
      long start = 8L * strings.length + data.position(0).getLong(8L * i);
      BytePointer string = new BytePointer((Pointer) null);
      SizeTPointer length = new SizeTPointer(1);
      TF_StringDecode(
          data.position(start), TF_TensorByteSize(tensor) - start, string, length, STATUS);
      check();
      byte[] bytes = new byte[(int) length.get()];
      string.get(bytes);
      strings[i] = new String(bytes, StandardCharsets.UTF_8);
    }
    return strings;
  }

  private static void check() {
    if (TF_GetCode(STATUS) != TF_OK)
      throw new IllegalStateException(TF_Message(STATUS).getString());
  }

  private static void report(String what) {
    System.out.println(what + " " + TF_GetCode(STATUS) + " " + TF_Message(STATUS).getString());
  }
}
