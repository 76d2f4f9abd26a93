package bench;

import static org.bytedeco.pytorch.global.torch.ones;

/** Makes one tensor, and exits. */
public final class FirstTensor {
  private FirstTensor() {}

  public static void main(String[] args) {
    System.exit(ones(4).numel() == 4 ? 0 : 1);
  }
}
