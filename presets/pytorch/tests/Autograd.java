import static org.bytedeco.pytorch.global.torch.*;
import static support.Checks.show;

import java.util.ArrayList;
import java.util.List;
import org.bytedeco.pytorch.*;
import org.bytedeco.pytorch.Module;

/** Gradients, and the Java code that autograd and modules call back. */
public class Autograd {
  public static void main(String[] args) {
    gradients();
    hooks();
    failingHook();
    visits();
  }

  private static Tensor leaf() {
    return Tensor.create(1f, 2f).requires_grad_(true);
  }

  private static void gradients() {
    Tensor x = leaf();
    Tensor cubes = x.pow(new Scalar(3)).sum();
    show("node", cubes.grad_fn().name().getString());
    TensorVector slopes =
        grad(
            new TensorVector(cubes),
            new TensorVector(x),
            new TensorVector(),
            new BoolOptional(true),
            true,
            false);
    slopes.get(0).sum().backward();
    show("first and second derivative", Text.of(slopes.get(0)) + " " + Text.of(x.grad()));
    try (NoGradGuard guard = new NoGradGuard()) {
      show("tracked under a guard", x.neg().requires_grad());
    }
    show("and after it", x.neg().requires_grad());
    TensorOptions tracked = new TensorOptions().requires_grad(new BoolOptional(true));
    show("a factory tracks", torch_ones(new long[] {2}, tracked).requires_grad());
    Failures.expect("backward of a vector", "only for scalar outputs", () -> x.neg().backward());
  }

  private static void hooks() {
    Tensor x = leaf();
    List<String> seen = new ArrayList<>();
    try (TensorTensorHook triple =
            new TensorTensorHook() {
              @Override
              public TensorBase call(TensorBase gradient) {
                return new Tensor(gradient).mul(new Scalar(3));
              }
            };
        VoidTensorHook watch =
            new VoidTensorHook() {
              @Override
              public void call(TensorBase gradient) {
                seen.add(Text.of(new Tensor(gradient)));
              }
            }) {
      int position = x.register_hook(triple);
      x.register_hook(watch);
      x.square().sum().backward();
      x.remove_hook(position);
      x.square().sum().backward();
    }
    show("hooks saw", seen + " and left " + Text.of(x.grad()));
  }

  private static void failingHook() {
    Tensor x = leaf();
    try (VoidTensorHook refuse =
        new VoidTensorHook() {
          @Override
          public void call(TensorBase gradient) {
            throw new IllegalStateException("no gradients today");
          }
        }) {
      x.register_hook(refuse);
      Failures.expect("a hook fails", "no gradients today", () -> x.sum().backward());
    }
  }

  private static void visits() {
    List<String> names = new ArrayList<>();
    SequentialImpl model = new SequentialImpl();
    model.push_back(new LinearImpl(2, 2));
    model.push_back(new ReLUImpl());
    try (ModuleApplyFunction visit =
        new ModuleApplyFunction() {
          @Override
          public void call(Module module) {
            names.add(module.name().getString());
          }
        }) {
      model.apply(visit);
    }
    show("visited", names.subList(1, names.size()));
  }
}
