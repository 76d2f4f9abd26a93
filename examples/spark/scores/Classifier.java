import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.broadcast.Broadcast;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.IValue;
import org.bytedeco.pytorch.IValueVector;
import org.bytedeco.pytorch.InferenceMode;
import org.bytedeco.pytorch.JitModule;
import org.bytedeco.pytorch.T_TensorTensor_T;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;

/** A TorchScript model that gives logits, alone or first in a tuple. Tasks may share it. */
final class Classifier {
  record Answer(long label, float probability) {}

  /** A static field is never serialized, so each executor has its own. */
  private static final Map<Long, Classifier> LOADED = new HashMap<>();

  private final JitModule model;

  private Classifier(Path file) {
    model = torch.load(file.toString());
    model.eval();
  }

  /** Call it outside any {@link PointerScope}, which would close the model. */
  static synchronized Classifier ofThisProcess(Broadcast<byte[]> model) throws IOException {
    if (!LOADED.containsKey(model.id())) {
      // Spark already runs a task on each core.
      torch.set_num_threads(1);
      Path file = Files.createTempFile("model", ".pt");
      try {
        LOADED.put(model.id(), new Classifier(Files.write(file, model.value())));
      } finally {
        Files.delete(file);
      }
      System.err.println("Loaded the model");
    }
    return LOADED.get(model.id());
  }

  List<Answer> classify(List<List<Float>> rows) {
    int width = rows.get(0).size();
    FloatBuffer features = FloatBuffer.allocate(rows.size() * width);
    for (List<Float> row : rows) {
      if (row.size() != width) {
        throw new IllegalArgumentException(
            "Rows have " + width + " and " + row.size() + " features");
      }
      row.forEach(features::put);
    }
    // The scope frees this batch's tensors. Only Java values leave it.
    try (PointerScope scope = new PointerScope();
        InferenceMode guard = new InferenceMode()) {
      Tensor input = Tensor.create(features.array(), rows.size(), width);
      IValue result = model.forward(new IValueVector(new IValue(input)));
      Tensor logits = (result.isTuple() ? result.toTuple().elements().get(0) : result).toTensor();
      T_TensorTensor_T best = logits.softmax(1).topk(1);
      FloatBuffer probabilities = best.get0().createBuffer();
      LongBuffer labels = best.get1().createBuffer();
      return IntStream.range(0, rows.size())
          .mapToObj(i -> new Answer(labels.get(i), probabilities.get(i)))
          .toList();
    }
  }
}
