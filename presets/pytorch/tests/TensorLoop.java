import static org.bytedeco.pytorch.global.torch.*;

import org.bytedeco.pytorch.*;

/** Makes 6 GB of 4 MB tensors, each from the one before, with no close and no scope. */
public class TensorLoop {
  public static void main(String[] args) throws Exception {
    onEachCollector(1536);
  }

  static void onEachCollector(int tensors) throws Exception {
    for (String collector : new String[] {"G1", "Z", "Serial"}) {
      String choice = "-XX:+Use" + collector + "GC";
      JavaCommand.run("-Xmx256m", choice, "TensorLoop$Child", collector, "" + tensors);
    }
  }

  static class Child {
    public static void main(String[] args) throws Exception {
      set_num_threads(1);
      Tensor tensor = zeros(1024, 1024);
      for (int i = 0; i < Integer.parseInt(args[1]); i++) {
        tensor = tensor.add(new Scalar(1));
      }
      System.out.println("last " + tensor.max().item_float());
      Footprint.expectBelow("the peak on " + args[0], Footprint.megabytes("VmHWM"), 1500);
    }
  }
}
