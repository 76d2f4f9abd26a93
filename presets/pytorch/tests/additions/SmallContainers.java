import static org.bytedeco.pytorch.global.torch.*;
import static support.Checks.show;

import org.bytedeco.pytorch.*;

/** libtorch only asserts these bounds, so C++ would read whatever lies past them. */
public class SmallContainers {
  public static void main(String[] args) {
    Tuple pair = Tuple.create(new IValueVector(new IValue(1L), new IValue(2L)));
    show("in range", pair.elements().get(1).toInt());
    show("a tuple", messageOf(() -> pair.elements().get(5)));
    show("a small vector", messageOf(() -> new DimVector(2, 7).get(2)));
    show("an empty one", messageOf(() -> new DimVector().back()));
    show("an empty dictionary", messageOf(() -> new StringTensorDict().front()));
    // In memory, a tuple has its last value first.
    show("betas", new AdamOptions().betas(0.5, 0.75).betas().get(1) + " " + new AdamWOptions().betas().get(1));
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
