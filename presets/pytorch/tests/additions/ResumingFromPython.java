import static org.bytedeco.pytorch.global.torch.*;
import static support.Checks.show;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.bytedeco.pytorch.*;
import org.bytedeco.pytorch.extras.Checkpoint;
import org.bytedeco.pytorch.extras.Weights;

/** Four more steps from a checkpoint of Python's end where Python's own four more steps did. */
public class ResumingFromPython {
  public static void main(String[] args) throws IOException {
    Checkpoint file = Weights.loadCheckpoint(Checkpoints.folder(args).resolve("resuming.pt"));
    Checkpoint runs = file.get("runs");
    for (Object key : ((Map<?, ?>) runs.value()).keySet()) {
      String name = (String) key;
      Checkpoint run = runs.get(name);
      boolean isSame = endsAsPython(file, name, run.get("optimizer"));
      // This would differ if the first optimiser had updated the checkpoint's tensors.
      boolean isSameAgain = endsAsPython(file, name, run.get("optimizer"));
      for (Tensor tensor : run.get("optimizer").get("state").tensors().values()) {
        tensor.zero_();
      }
      System.out.printf(
          "%s: as Python %s, again %s, with the state zeroed %s%n",
          name, isSame, isSameAgain, endsAsPython(file, name, run.get("optimizer")));
    }
    misfits(Checkpoints.folder(args).resolve("resuming.pt"));
  }

  private static boolean endsAsPython(Checkpoint file, String name, Checkpoint state) {
    Checkpoint run = file.get("runs").get(name);
    SequentialImpl net = Checkpoints.network();
    net.named_parameters().get("0.bias").requires_grad_(false);
    Optimizer optimiser = optimiser(name, net);
    Weights.loadStateDict(net, run.get("model").tensors());
    Weights.loadStateDict(optimiser, state);
    for (int step = 0; step < 4; step++) {
      optimiser.zero_grad();
      mse_loss(net.forward(file.get("x").asTensor()), file.get("y").asTensor()).backward();
      optimiser.step();
    }
    Map<String, Tensor> python = run.get("later").tensors();
    return Weights.stateDict(net).entrySet().stream()
        .allMatch(each -> each.getValue().allclose(python.get(each.getKey()), 1e-5, 1e-6));
  }

  /** Its options are the defaults, so the right ones can only come from the file. */
  private static Optimizer optimiser(String name, SequentialImpl net) {
    return switch (name.split(" ")[0]) {
      case "SGD" -> new SGD(net.parameters(), new SGDOptions(1));
      case "Adam" -> new Adam(net.parameters());
      case "RMSprop" -> new RMSprop(net.parameters());
      case "Adagrad" -> new Adagrad(net.parameters());
      default -> {
        OptimizerParamGroupVector groups = new OptimizerParamGroupVector();
        groups.push_back(new OptimizerParamGroup(net.ptr(0).parameters()));
        groups.push_back(new OptimizerParamGroup(net.ptr(2).parameters()));
        yield new AdamW(groups, new AdamWOptions());
      }
    };
  }

  private static void misfits(Path path) throws IOException {
    Checkpoint file = Weights.loadCheckpoint(path);
    Checkpoint adam = file.get("runs").get("Adam").get("optimizer");
    SequentialImpl net = Checkpoints.network();
    refuse(optimiser("SGD", net), adam);
    refuse(new AdamW(net.parameters()), adam);
    refuse(optimiser("AdamW", net), adam);
    refuse(new Adam(net.ptr(0).parameters()), adam);
    refuse(new LBFGS(net.parameters()), adam);
    refuse(optimiser("SGD", net), file.get("maximising"));

    Tensor[] all = net.parameters().get();
    Adam swapped = new Adam(new TensorVector(all[0], all[1], all[3], all[2]), new AdamOptions(7));
    refuse(swapped, adam);
    double rate = swapped.param_groups().get(0).options().get_lr();
    show("and it is unchanged", rate + " " + swapped.state(all[0]));

    Adam used = new Adam(net.parameters());
    net.forward(ones(1, 3)).sum().backward();
    used.step();
    refuse(used, adam);
  }

  private static void refuse(Optimizer optimiser, Checkpoint state) {
    try {
      Weights.loadStateDict(optimiser, state);
      System.out.println("loaded");
    } catch (IllegalArgumentException e) {
      System.out.println(e.getMessage());
    }
  }
}
