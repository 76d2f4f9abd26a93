import static org.bytedeco.pytorch.global.torch.*;
import static support.Checks.collect;
import static support.Checks.show;

import org.bytedeco.pytorch.*;
import org.bytedeco.pytorch.Module;
import org.bytedeco.pytorch.extras.Weights;

/** Modules written in Java, inside libtorch's containers. */
public class JavaModules {
  private static final class Scale extends Module {
    private final Tensor factor;
    private int calls;

    Scale(float value) {
      factor = register_parameter("factor", Tensor.create(value));
    }

    Tensor forward(Tensor x) {
      calls++;
      return x.mul(factor);
    }
  }

  private static final class Broken extends Module {
    Tensor forward(Tensor x) {
      throw new IllegalStateException("out of order");
    }
  }

  public static void main(String[] args) throws InterruptedException {
    sequence();
    list();
    SequentialImpl broken = new SequentialImpl();
    broken.push_back(new Broken());
    Failures.expect("a failing forward", "out of order", () -> broken.forward(ones(1)));
    Failures.expect("no forward", "has no forward", () -> broken.push_back(new Module() {}));
  }

  private static void sequence() throws InterruptedException {
    Scale first = new Scale(2);
    SequentialImpl net = new SequentialImpl();
    net.push_back(first);
    net.push_back(new ReLUImpl());
    net.push_back("last", new Scale(5));
    collect();
    Tensor output = net.forward(Tensor.create(-1f, 3f));
    output.sum().backward();
    show("output", Text.of(output));
    show("gradient", Text.of(first.factor.grad()));
    show("names", Weights.stateDict(net).keySet());
    show("the same object", net.ptr(0) == first && net.children().get(0) == first);
    show("one that only C++ held has its fields", ((Scale) net.ptr(2)).calls);
    net.eval();
    show("training", first.is_training());
    net.to(ScalarType.Double);
    show("converted", first.factor.scalar_type());
  }

  private static void list() throws InterruptedException {
    Scale first = new Scale(2);
    ModuleListImpl list = new ModuleListImpl();
    list.push_back(first);
    list.push_back(new Scale(7));
    collect();
    Tensor x = ones(1);
    for (Module module : list) {
      x = ((Scale) module).forward(x);
    }
    show("through a list", Text.of(x));
    show("the same object", list.get(0) == first);
  }
}
