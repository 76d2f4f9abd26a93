import static org.bytedeco.pytorch.global.torch.*;

import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.javacpp.indexer.FloatIndexer;
import org.bytedeco.pytorch.*;

/** Many threads share one TorchScript model, and get the answers of reference/serving.py. */
public class Serving {
  private static final int THREADS = 16;
  private static final int REQUESTS_PER_THREAD = 100;

  private final Reference reference;
  private final JitModule model;
  private final JitModule optimised;

  private Serving(Reference reference, Path file) {
    this.reference = reference;
    model = load(file.toString(), new DeviceOptional(new Device(kCPU())), true);
    model.eval();
    optimised = optimize_for_inference(freeze(model));
  }

  public static void main(String[] args) throws Exception {
    set_num_threads(1);
    set_num_interop_threads(1);
    Path file = Path.of(args[0], "reference", "classifier.pt");
    Reference reference = new Reference(args[0], "serving");
    Serving server = new Serving(reference, file);
    System.out.println(
        "platform threads answered " + server.serve(Executors.newFixedThreadPool(THREADS)));
    System.out.println(
        "virtual threads answered " + server.serve(Executors.newVirtualThreadPerTaskExecutor()));
    reference.finish();

    Failures.expect(
        "wrong shape",
        "mat1 and mat2 shapes cannot be multiplied (2x5 and 6x8)",
        () -> server.classify(zeros(2, 5)));
    Failures.expect("missing file", "open file failed because of errno 2", () -> load("absent.pt"));
    byte[] whole = Files.readAllBytes(file);
    Files.write(Path.of("half.pt"), Arrays.copyOf(whole, whole.length / 4));
    Failures.expect("truncated file", "failed finding central directory", () -> load("half.pt"));
    System.out.println("afterwards " + Arrays.toString(server.answer(0).shape()));
    System.out.println("inference mode " + InferenceMode.is_enabled());
  }

  private int serve(ExecutorService executor) throws Exception {
    List<Callable<Integer>> clients =
        IntStream.range(0, THREADS).<Callable<Integer>>mapToObj(id -> () -> client(id)).toList();
    int answered = 0;
    try (executor) {
      for (Future<Integer> client : executor.invokeAll(clients)) {
        answered += client.get();
      }
    }
    return answered;
  }

  /** Returns how many answers were well formed. */
  private int client(int id) {
    int wellFormed = 0;
    for (int i = 0; i < REQUESTS_PER_THREAD; i++) {
      int request = (id + i) % THREADS;
      try (Tensor scores = answer(request)) {
        reference.check("scores" + request, scores);
        FloatBuffer buffer = scores.createBuffer();
        FloatIndexer indexer = scores.createIndexer();
        if (scores.scalar_type().intern() == ScalarType.Float
            && buffer.get(3) == indexer.get(1, 1)) {
          wellFormed++;
        }
      }
      // A virtual thread may go on with another carrier, which must not be left in inference mode.
      Thread.yield();
      if (InferenceMode.is_enabled()) {
        throw new IllegalStateException("a guard was left behind");
      }
    }
    return wellFormed;
  }

  private Tensor answer(int request) {
    try (PointerScope scope = new PointerScope();
        InferenceMode guard = new InferenceMode()) {
      float[] values = Inputs.waveValues(request, 12);
      Tensor input =
          request % 2 == 0
              ? Tensor.create(values, 2, 6)
              : from_blob(
                  new FloatPointer(values), new long[] {2, 6}, new TensorOptions(ScalarType.Float));
      T_TensorTensor_T best = classify(input).softmax(1).topk(2);
      reference.check("classes" + request, best.get1());
      IValue description = model.get_method("describe").apply(new IValueVector(new IValue(input)));
      reference.check(
          "mean" + request, description.toGenericDict().at(new IValue("mean")).toTensor());
      return best.get0().contiguous().retainReference();
    }
  }

  private Tensor classify(Tensor input) {
    IValue result = optimised.forward(new IValueVector(new IValue(input)));
    return (result.isTuple() ? result.toTuple().elements().get(0) : result).toTensor();
  }
}
