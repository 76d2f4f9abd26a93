import static support.Checks.show;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.bytedeco.pytorch.*;
import org.bytedeco.pytorch.extras.Weights;

/** Java reads what Python saves, and Python reads what Java saves from it. */
public class PythonWeights {
  public static void main(String[] args) throws IOException, InterruptedException {
    Python python = new Python(args[0], "python_weights.py");
    python.run("write");
    for (String name : List.of("types.pt", "types.safetensors", "protocol4.pt", "unchecked.pt")) {
      Map<String, Tensor> tensors = Weights.load(Path.of(name));
      long wrong =
          tensors.values().stream()
              .map(each -> each.is_complex() ? each.abs() : each)
              .filter(each -> !Text.of(each).equals("[0.0, 1.0, 1.0, 1.0, 0.0, 0.0]"))
              .count();
      show(name, tensors.size() + " types, " + wrong + " wrong");
      Weights.save(tensors, Path.of("java-" + name));
    }
    Map<String, Tensor> views = Weights.load(Path.of("views.pt"));
    show("views share memory", views.get("column").is_alias_of(views.get("transposed")));
    Weights.save(views, Path.of("java-views.pt"));
    module();
    for (String name : List.of("whole.pt", "legacy.pt", "sparse.pt")) {
      try {
        show("loaded", Weights.load(Path.of(name)));
      } catch (IOException e) {
        System.out.println(e.getMessage());
      }
    }
    python.run("check");
  }

  private static void module() throws IOException {
    SequentialImpl net = new SequentialImpl();
    net.push_back(new Conv2dImpl(1, 2, 3));
    net.push_back(new BatchNorm2dImpl(new BatchNormOptions(2)));
    Weights.load(net, Path.of("net.pt"));
    net.eval();
    Map<String, Tensor> sample = Weights.load(Path.of("sample.pt"));
    show("Python's output", net.forward(sample.get("x")).allclose(sample.get("y"), 1e-4, 1e-5));
    Weights.save(net, Path.of("java-net.pt"));
    Weights.save(net, Path.of("java-net.safetensors"));
  }
}
