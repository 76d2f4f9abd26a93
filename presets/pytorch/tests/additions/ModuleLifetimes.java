import static org.bytedeco.pytorch.global.torch.*;
import static support.Checks.collect;
import static support.Checks.settled;
import static support.Checks.show;
import static support.Checks.thrown;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.bytedeco.pytorch.*;
import org.bytedeco.pytorch.Module;

/** Modules, optimisers, hooks and guards live for as long as C++ needs them. */
public class ModuleLifetimes {
  private static final class Recorder extends Module {
    private final List<Boolean> modes = new ArrayList<>();

    @Override
    public void train(boolean isOn) {
      modes.add(isOn);
      super.train(isOn);
    }
  }

  public static void main(String[] args) throws InterruptedException {
    parameters();
    subclassHeldByCpp();
    scheduler();
    hooks();
    guards();
  }

  private static void parameters() throws InterruptedException {
    Module module = new Module();
    Tensor first = module.register_parameter("first", Tensor.create(1f, 2f));
    Tensor buffer = module.register_buffer("buffer", Tensor.create(3f, 4f));
    // C++ returns references into vectors, which these make grow and move.
    for (int i = 0; i < 100; i++) {
      module.register_parameter("p" + i, zeros(1));
      module.register_buffer("b" + i, zeros(1));
    }
    show(
        "registered first",
        Text.of(first) + " " + Text.of(buffer) + " " + first.is_same(module.parameters().get(0)));
    module.close();
    collect();
    show("after their module", Text.of(first) + " " + Text.of(buffer));
  }

  private static void subclassHeldByCpp() throws InterruptedException {
    Module parent = new Module();
    WeakReference<Recorder> child =
        new WeakReference<>(parent.register_module("child", new Recorder()));
    collect();
    parent.eval();
    show("a child that only C++ holds saw", child.get().modes);
    show("it comes back as itself", parent.children().get(0) == child.get());
    parent.close();
    show("children left after the parent", settled(() -> child.refersTo(null) ? 0 : 1, 0));
  }

  private static void scheduler() throws InterruptedException {
    Tensor weight = ones(1).requires_grad_(true);
    StepLR schedule = new StepLR(new SGD(new TensorVector(weight), new SGDOptions(1)), 1, 0.5);
    collect();
    schedule.step();
    show("holders of a weight, with a scheduler's dropped optimiser", weight.use_count());
    schedule.close();
    show("and without the scheduler", settled(() -> (int) weight.use_count(), 1));
  }

  private static void hooks() throws InterruptedException {
    Tensor x = ones(1).requires_grad_(true);
    for (int i = 0; i < 1000; i++) {
      x.register_hook(
          new TensorTensorHook() {
            @Override
            public TensorBase call(TensorBase gradient) {
              return new Tensor(gradient).add(new Scalar(1));
            }
          });
    }
    collect();
    x.sum().backward();
    show("hooks that only C++ holds", Text.of(x.grad()));
  }

  private static void guards() throws InterruptedException {
    NoGradGuard guard = new NoGradGuard();
    Thread.ofPlatform()
        .start(() -> show("closing a guard on another thread", thrown(guard::close)))
        .join();
    show("gradients meanwhile", GradMode.is_enabled());
    guard.close();
    show("and once it is closed on its own", GradMode.is_enabled());
  }
}
