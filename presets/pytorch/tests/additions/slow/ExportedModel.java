import static support.Checks.refused;
import static support.Checks.show;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.bytedeco.pytorch.*;
import org.bytedeco.pytorch.extras.Weights;

/** A package that Python compiled gives Python's outputs, at each batch size. */
public class ExportedModel {
  public static void main(String[] args) throws IOException, InterruptedException {
    new Python(args[0], "exported_model.py").run();
    Map<String, Tensor> inputs = Weights.load(Path.of("inputs.pt"));
    Map<String, Tensor> outputs = Weights.load(Path.of("outputs.pt"));
    try (AOTIModelPackageLoader model = new AOTIModelPackageLoader("model.pt2")) {
      inputs.forEach(
          (rows, batch) -> {
            Tensor actual = RunExported.classify(model, batch);
            Tensor expected = outputs.get(rows);
            show(rows + " rows", actual.is_same_size(expected) && actual.allclose(expected, 1e-4));
          });
      refused("a narrow batch", () -> RunExported.classify(model, Inputs.wave(1, 2, 3)));
    }
    Failures.expect("no such file", "open failed", () -> new AOTIModelPackageLoader("absent.pt2"));
    try {
      Weights.load(Path.of("model.pt2"));
    } catch (IOException e) {
      System.out.println(e.getMessage());
    }
  }
}
