import static org.bytedeco.tensorflow.global.tensorflow.*;

import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.tensorflow.*;

/** Serves a SavedModel of TensorFlow 2 with the calls of TensorFlow 1.15. */
public class Serving {
  public static void main(String[] args) throws IOException {
    Reviews reviews = Reviews.under(args[0]);
    SavedModelBundle bundle = new SavedModelBundle();
    TF_CHECK_OK(load(reviews.folder(), kSavedModelTagServe(), bundle));
    for (String input : new String[] {"text", "extras"}) {
      TensorInfo info = signature(bundle).inputs().get(new BytePointer(input));
      long[] sizes = new long[info.tensor_shape().dim_size()];
      Arrays.setAll(sizes, i -> info.tensor_shape().dim(i).size());
      System.out.println(
          info.name().getString()
              + " "
              + DataTypeString(info.dtype()).getString()
              + " "
              + Arrays.toString(sizes));
    }
    System.out.println("rows equal to Python's " + score(bundle, reviews));

    Tensor numbers = Tensor.create(new float[] {1, 2}, 1, 2);
    report("numbers for text", run(bundle, numbers, numbers, new TensorVector()));
    Tensor texts = Tensor.create(reviews.texts(), reviews.texts().length);
    report("too few extras", run(bundle, texts, numbers, new TensorVector()));
    TF_CHECK_OK(bundle.session().Close());
    report("closed", run(bundle, texts, numbers, new TensorVector()));

    refuse("missing", Path.of("nowhere"), "serve");
    refuse("wrong tag", reviews.folder(), "train");
    refuse("cut graph", damaged(reviews, "saved_model.pb"), "serve");
    refuse("cut index", damaged(reviews, "variables/variables.index"), "serve");
    refuse("cut weights", damaged(reviews, "variables/variables.data-00000-of-00001"), "serve");
  }

  static Status load(Path folder, BytePointer tag, SavedModelBundle bundle) {
    StringUnorderedSet tags = new StringUnorderedSet();
    tags.insert(tag);
    SessionOptions options = new SessionOptions();
    options.config().set_intra_op_parallelism_threads(1);
    return LoadSavedModel(options, new RunOptions(), folder.toString(), tags, bundle);
  }

  static int score(SavedModelBundle bundle, Reviews reviews) {
    int count = reviews.texts().length;
    Tensor extras = new Tensor(DT_FLOAT, new TensorShape(count, 2));
    FloatBuffer buffer = extras.createBuffer();
    buffer.put(reviews.extras());
    TensorVector results = new TensorVector();
    TF_CHECK_OK(run(bundle, Tensor.create(reviews.texts(), count), extras, results));
    StringArray strings = results.get(1).createStringArray();
    String[] verdicts = new String[count];
    Arrays.setAll(verdicts, i -> strings.position(i).toString());
    return reviews.agreeing(Support.floats(results.get(0)), verdicts);
  }

  static SignatureDef signature(SavedModelBundle bundle) {
    return bundle.meta_graph_def().signature_def().get(kDefaultServingSignatureDefKey());
  }

  static String nameOf(StringTensorInfoMap tensors, String key) {
    return tensors.get(new BytePointer(key)).name().getString();
  }

  private static Status run(
      SavedModelBundle bundle, Tensor text, Tensor extras, TensorVector results) {
    StringTensorInfoMap inputs = signature(bundle).inputs();
    StringTensorInfoMap outputs = signature(bundle).outputs();
    return bundle
        .session()
        .Run(
            new StringTensorPairVector(
                new String[] {nameOf(inputs, "text"), nameOf(inputs, "extras")},
                new Tensor[] {text, extras}),
            new StringVector(nameOf(outputs, "score"), nameOf(outputs, "verdict")),
            new StringVector(),
            results);
  }

  /** A copy of the model with the second half of one file missing. */
  private static Path damaged(Reviews reviews, String file) throws IOException {
    Path copy = Files.createTempDirectory("damaged").resolve("model");
    try (Stream<Path> files = Files.walk(reviews.folder())) {
      for (Path each : files.toList())
        Files.copy(each, copy.resolve(reviews.folder().relativize(each)));
    }
    byte[] bytes = Files.readAllBytes(copy.resolve(file));
    Files.write(copy.resolve(file), Arrays.copyOf(bytes, bytes.length / 2));
    return copy;
  }

  private static void refuse(String what, Path folder, String tag) {
    report(what, load(folder, new BytePointer(tag), new SavedModelBundle()));
  }

  private static void report(String what, Status status) {
    String code = status.ToString().getString().split(":")[0];
    System.out.println(
        what
            + " "
            + status.ok()
            + " "
            + status.code()
            + " "
            + code
            + " "
            + !status.error_message().getString().isEmpty());
  }
}
