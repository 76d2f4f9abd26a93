import static org.bytedeco.pytorch.global.torch.set_num_threads;
import static support.Checks.show;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.*;
import org.bytedeco.pytorch.extras.Weights;

/** A tensor of over 4 GiB goes from Python to Java and back, past both 32-bit limits. */
public class LargeWeights {
  public static void main(String[] args) throws IOException, InterruptedException {
    set_num_threads(1);
    Python python = new Python(args[0], "large_weights.py");
    for (String name : List.of("large.pt", "large.safetensors")) {
      python.run("write", name);
      Path file = Path.of(name);
      try (PointerScope scope = new PointerScope()) {
        Map<String, Tensor> tensors = Weights.load(file);
        Files.delete(file);
        Tensor large = tensors.get("large");
        show(name, large.nbytes() + " bytes, ending " + Text.of(large.narrow(0, -2, 2)));
        show("after it", Text.of(tensors.get("small")));
        large.add_(1);
        Weights.save(tensors, file);
      }
      python.run("check", name);
      Files.delete(file);
    }
  }
}
