import static org.bytedeco.pytorch.global.torch.*;

import java.nio.FloatBuffer;
import java.util.stream.IntStream;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.*;

/** A TorchScript model answers a million requests with scopes, and as many without. */
public class MillionRequests {
  private static final int WARM_UP = 100_000;
  private static final int REQUESTS = 1_000_000;

  public static void main(String[] args) throws Exception {
    for (String style : new String[] {"with", "without"}) {
      // A heap of fixed size leaves only native memory to grow.
      JavaCommand.run(
          "-Xms128m", "-Xmx128m", "-XX:+AlwaysPreTouch", "MillionRequests$Child", style);
    }
  }

  static class Child {
    private final JitModule model = new JitModule(new QualifiedName("Line"));
    private final boolean usesScopes;

    Child(boolean usesScopes) {
      this.usesScopes = usesScopes;
      model.register_parameter("slope", Tensor.create(2f, 3f), false);
      model.define("def forward(self, x):\n    return x * self.slope\n");
    }

    public static void main(String[] args) throws Exception {
      set_num_threads(1);
      Child server = new Child(args[0].equals("with"));
      long right = server.serve(0, WARM_UP);
      long before = settled();
      right += server.serve(WARM_UP, REQUESTS);
      System.out.println(right + " right answers " + args[0] + " scopes");
      Footprint.expectBelow("the peak", Footprint.megabytes("VmHWM"), 1500);
      // One block of malloc's left by each request would be 27 MB.
      Footprint.expectBelow("the growth", settled() - before, 25);
    }

    private static long settled() throws Exception {
      support.Checks.collect();
      Pointer.trimMemory();
      return Footprint.megabytes("RssAnon");
    }

    private long serve(int from, int to) {
      return IntStream.range(from, to).filter(request -> answer(request) == 3f * request).count();
    }

    private float answer(int request) {
      try (PointerScope scope = usesScopes ? new PointerScope() : null;
          InferenceMode guard = new InferenceMode()) {
        float[] values = {1, request};
        Tensor input =
            request % 2 == 0
                ? Tensor.create(values, 2)
                : from_blob(
                    new FloatPointer(values), new long[] {2}, new TensorOptions(ScalarType.Float));
        FloatBuffer output =
            model.forward(new IValueVector(new IValue(input))).toTensor().createBuffer();
        return output.get(1);
      }
    }
  }
}
