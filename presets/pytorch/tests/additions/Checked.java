import static org.bytedeco.pytorch.global.torch.*;
import static support.Checks.show;

import org.bytedeco.javacpp.DoublePointer;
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
    betas();
    emptiness();
    divisors();
    show("the streams", cout().isNull() + " " + cout().equals(cerr()));
  }

  private static void betas() {
    AdamOptions options = new AdamOptions().betas(0.5, 0.75);
    show("betas", options.betas().get(1) + " " + new AdamWOptions().betas().get());
    options.betas().put(new DoublePointer(0.25, 0.125));
    show("from a pointer", options.equals(new AdamOptions().betas(0.25, 0.125)));
    options.betas().position(1).put(0.5);
    show("at a position", options.equals(new AdamOptions().betas(0.25, 0.5)));
    show("a third", messageOf(() -> options.betas().get(2)));
  }

  private static void emptiness() {
    show("an empty storage", messageOf(() -> new Storage().nbytes()));
    show("as an argument", messageOf(() -> ones(1).set_(new Storage())));
    StringSharedModuleVector modules = new StringSharedModuleVector(1);
    show("in a dictionary", messageOf(() -> new ModuleDictImpl(modules)));
    show("a shape of zeros", messageOf(() -> new LayerNormOptions(new LongVector(384L))));
  }

  private static void divisors() {
    show("no heads", messageOf(() -> new MultiheadAttentionImpl(8, 0)));
    TransformerOptions headless = new TransformerOptions(8, 0);
    show("in options", messageOf(() -> new TransformerImpl(headless)));
    show("in a layer", messageOf(() -> new TransformerEncoderLayerImpl(8, 0)));
    SGD optimiser = new SGD(new TensorVector(ones(1)), new SGDOptions(1));
    show("no steps", messageOf(() -> new StepLR(optimiser, 0)));
    show("no replicas", messageOf(() -> new DistributedRandomSampler(8, 0)));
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
