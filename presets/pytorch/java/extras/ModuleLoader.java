package org.bytedeco.pytorch.extras;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.Module;
import org.bytedeco.pytorch.NoGradGuard;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.extras.Weights.Unmatched;
import org.bytedeco.pytorch.global.torch.ScalarType;

/** Fills a module's parameters and buffers, once it is sure that all of them can be filled. */
@SuppressWarnings("try")
final class ModuleLoader {
  private static final int MOST_PROBLEMS_SHOWN = 10;
  private static final int BUFFER_BYTES = 2 << 20;

  private record Form(long[] shape, ScalarType type) {
    Form(Tensor tensor) {
      this(tensor.shape(), tensor.scalar_type());
    }

    Form(StoredTensor tensor) {
      this(tensor.shape(), tensor.type().scalar());
    }
  }

  private ModuleLoader() {}

  static Unmatched copy(Module module, Map<String, Tensor> tensors, boolean isLenient) {
    try (PointerScope scope = new PointerScope();
        NoGradGuard guard = new NoGradGuard()) {
      Map<String, Tensor> targets = Weights.stateDict(module);
      Unmatched unmatched = match(tensors, Form::new, targets, isLenient);
      targets.forEach((name, target) -> target.copy_(tensors.get(name)));
      return unmatched;
    }
  }

  static Unmatched read(Module module, Map<String, StoredTensor> tensors, boolean isLenient)
      throws IOException {
    try (PointerScope scope = new PointerScope();
        NoGradGuard guard = new NoGradGuard()) {
      Map<String, Tensor> targets = Weights.stateDict(module);
      Unmatched unmatched = match(tensors, Form::new, targets, isLenient);
      // Reading twice is the price of leaving the module as it was if the file is damaged.
      Set<StoredBytes> verified = Collections.newSetFromMap(new IdentityHashMap<>());
      for (String name : targets.keySet()) {
        if (verified.add(tensors.get(name).bytes())) {
          tensors.get(name).bytes().verify();
        }
      }
      // One serves for every piece, since malloc does not always reuse a large aligned block.
      Tensor buffer = TensorBytes.allocate(BUFFER_BYTES);
      for (Map.Entry<String, Tensor> target : targets.entrySet()) {
        tensors.get(target.getKey()).copyTo(target.getValue(), buffer);
      }
      return unmatched;
    }
  }

  /** Leaves in {@code targets} those that are given. */
  private static <T> Unmatched match(
      Map<String, T> given,
      Function<T, Form> formOf,
      Map<String, Tensor> targets,
      boolean isLenient) {
    List<String> missing =
        targets.keySet().stream().filter(name -> given.get(name) == null).toList();
    List<String> unused =
        given.keySet().stream().filter(name -> !targets.containsKey(name)).toList();
    missing.forEach(targets::remove);
    List<String> problems = new ArrayList<>();
    targets.forEach(
        (name, target) -> compare(name, formOf.apply(given.get(name)), new Form(target), problems));
    String advice =
        problems.isEmpty()
            ? "Rename the tensors, or load them leniently."
            : "Change the module, or leave those tensors out and load the rest leniently.";
    if (!isLenient) {
      missing.forEach(name -> problems.add(name + " is missing"));
      unused.forEach(name -> problems.add(name + " is not in the module"));
    }
    if (!problems.isEmpty()) {
      int shown = Math.min(problems.size(), MOST_PROBLEMS_SHOWN);
      throw new IllegalArgumentException(
          "The weights do not fit the module: "
              + String.join("; ", problems.subList(0, shown))
              + (shown < problems.size() ? "; and " + (problems.size() - shown) + " more" : "")
              + ". "
              + advice);
    }
    return new Unmatched(missing, unused);
  }

  private static void compare(String name, Form given, Form wanted, List<String> problems) {
    String problem = "%s is %s, but the module's is %s";
    if (!Arrays.equals(given.shape, wanted.shape)) {
      problems.add(
          problem.formatted(name, Arrays.toString(given.shape), Arrays.toString(wanted.shape)));
    } else if (isPacked(given) != isPacked(wanted)) {
      problems.add(problem.formatted(name, given.type, wanted.type));
    }
  }

  /** libtorch converts nothing to or from this type. */
  private static boolean isPacked(Form form) {
    return form.type == ScalarType.Float4_e2m1fn_x2;
  }
}
