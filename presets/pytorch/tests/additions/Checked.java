import static org.bytedeco.pytorch.global.torch.*;
import static support.Checks.show;

import org.bytedeco.pytorch.*;
import org.bytedeco.pytorch.Module;

/** libtorch does not check these, so C++ would read whatever memory they lead to. */
public class Checked {
  public static void main(String[] args) {
    Tuple pair = Tuple.create(new IValueVector(new IValue(1L), new IValue(2L)));
    show("in range", pair.elements().get(1).toInt());
    show("a tuple", messageOf(() -> pair.elements().get(5)));
    show("a small vector", messageOf(() -> new DimVector(2, 7).get(2)));
    show("an empty one", messageOf(() -> new DimVector().back()));
    show("an empty dictionary", messageOf(() -> new StringTensorDict().front()));
    show("a null child", messageOf(() -> new Module().register_module("child", (Module) null)));
    show("in a sequence", messageOf(() -> new SequentialImpl().push_back((LinearImpl) null)));
    show("in a list", messageOf(() -> new ModuleListImpl().push_back((Module) null)));
    show("an empty generator", messageOf(() -> new Generator().current_seed()));
    show("a real one", make_generator_cpu(5).current_seed());
    show(
        "lists",
        new IValue(new TensorVector(ones(2))).toTensorVector().get(0).numel()
            + " "
            + new IValue(new LongVector(3, 4)).toIntVector());
    // In memory, a tuple has its last value first.
    show(
        "betas",
        new AdamOptions().betas(0.5, 0.75).betas().get(1)
            + " "
            + new AdamWOptions().betas().get(1));
    show("the streams", cout().isNull() + " " + cout().equals(cerr()));
  }

  private static String messageOf(Runnable action) {
    try {
      action.run();
      return "was allowed";
    } catch (RuntimeException e) {
      return e.getMessage().lines().findFirst().orElseThrow();
    }
  }
}
