import java.util.List;
import org.bytedeco.pytorch.ByteVector;
import org.bytedeco.pytorch.IValue;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.TensorVector;

class Global {
  /** Joins tensors along a dimension that they have. */
  public static Tensor cat(List<Tensor> tensors, long dim) {
    try (TensorVector all = new TensorVector(tensors.toArray(Tensor[]::new))) {
      return cat(all, dim);
    }
  }

  /** Joins tensors along their first dimension. */
  public static Tensor cat(Tensor... tensors) {
    return cat(List.of(tensors), 0);
  }

  /** Joins tensors along a new dimension. */
  public static Tensor stack(List<Tensor> tensors, long dim) {
    try (TensorVector all = new TensorVector(tensors.toArray(Tensor[]::new))) {
      return stack(all, dim);
    }
  }

  /** Joins tensors along a new first dimension. */
  public static Tensor stack(Tensor... tensors) {
    return stack(List.of(tensors), 0);
  }

  /** Sums products of the operands, as an equation such as {@code "ij,jk->ik"} says. */
  public static Tensor einsum(String equation, Tensor... operands) {
    try (TensorVector all = new TensorVector(operands)) {
      return einsum(equation, all);
    }
  }

  /**
   * Attention with a mask.
   *
   * @param dropout_p one probability at most. Being variable leaves a null mask its meaning.
   */
  public static Tensor scaled_dot_product_attention(
      Tensor query, Tensor key, Tensor value, Tensor attn_mask, double... dropout_p) {
    if (dropout_p.length > 1) {
      throw new IllegalArgumentException("dropout_p takes one number at most");
    }
    try (TensorOptional mask = new TensorOptional(attn_mask)) {
      return scaled_dot_product_attention(
          query, key, value, mask, dropout_p.length == 0 ? 0 : dropout_p[0]);
    }
  }

  /** Reads the bytes of a file that Python's {@code torch.save} wrote. */
  public static IValue pickle_load(byte[] data) {
    try (ByteVector bytes = new ByteVector(data)) {
      return pickle_load(bytes);
    }
  }
}
