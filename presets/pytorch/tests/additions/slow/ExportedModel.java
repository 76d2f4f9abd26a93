import static support.Checks.refused;
import static support.Checks.show;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.bytedeco.pytorch.*;
import org.bytedeco.pytorch.extras.Weights;
import org.bytedeco.pytorch.global.torch.ScalarType;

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
      Tensor batch = inputs.get("8");
      refused("a narrow batch", () -> model.run(new TensorVector(Inputs.wave(1, 2, 3))));
      refused("doubles", () -> model.run(new TensorVector(batch.to(ScalarType.Double))));
      refused("one row", () -> model.run(new TensorVector(batch.get(0))));
      refused(
          "a third dimension",
          () -> model.run(new TensorVector(batch.unsqueeze(2).repeat(1, 1, 2))));
      refused("other strides", () -> model.run(new TensorVector(batch.t().contiguous().t())));
      refused("no input", () -> model.run(new TensorVector()));
      refused("two inputs", () -> model.run(new TensorVector(batch, batch)));
    }
    Failures.expect("no such file", "open failed", () -> new AOTIModelPackageLoader("absent.pt2"));
    try {
      Weights.load(Path.of("model.pt2"));
    } catch (IOException e) {
      System.out.println(e.getMessage());
    }
  }
}
