package bench;

import static org.bytedeco.pytorch.global.torch.cross_entropy;
import static org.bytedeco.pytorch.global.torch.manual_seed;
import static org.bytedeco.pytorch.global.torch.ones;
import static org.bytedeco.pytorch.global.torch.randint;
import static org.bytedeco.pytorch.global.torch.randn;
import static org.bytedeco.pytorch.global.torch.relu;
import static org.bytedeco.pytorch.global.torch.set_num_threads;

import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.LinearImpl;
import org.bytedeco.pytorch.Module;
import org.bytedeco.pytorch.SGD;
import org.bytedeco.pytorch.SGDOptions;
import org.bytedeco.pytorch.Tensor;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Compiled against Sunda's preset and against JavaCPP's. tensors.cpp is the same in C++. */
@State(Scope.Thread)
public class Tensors {
  static {
    set_num_threads(1);
    manual_seed(1);
  }

  private static final class Net extends Module {
    private final LinearImpl first = register_module("first", new LinearImpl(64, 64));
    private final LinearImpl second = register_module("second", new LinearImpl(64, 32));
    private final LinearImpl last = register_module("last", new LinearImpl(32, 10));

    Tensor forward(Tensor inputs) {
      return last.forward(relu(second.forward(relu(first.forward(inputs)))));
    }
  }

  private Tensor left = ones(4);
  private Tensor right = ones(4);
  private Tensor inputs = randn(32, 64);
  private Tensor labels = randint(10, new long[] {32});
  private Net net = new Net();
  // So slow that the loss stays far from zero, where denormal numbers would change the cost.
  private SGD optimiser = new SGD(net.parameters(), new SGDOptions(1e-4));

  @Setup
  public void check() {
    Inputs.expect(8, left.add(right).sum().item_float());
    Inputs.expect(1, Math.signum(trainingStep() - trainingStep()));
  }

  @Benchmark
  public void tensorAdd() {
    left.add(right).close();
  }

  @Benchmark
  public float trainingStep() {
    try (PointerScope _ = new PointerScope()) {
      optimiser.zero_grad();
      Tensor loss = cross_entropy(net.forward(inputs), labels);
      loss.backward();
      optimiser.step();
      return loss.item_float();
    }
  }
}
