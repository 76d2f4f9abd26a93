import org.bytedeco.javacpp.BooleanPointer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.pytorch.global.torch.ScalarType;

class Tensor {
  /** Returns a copy of the elements in row-major order, converted if need be. */
  public float[] toFloatArray() {
    return TensorArrays.flatten(
        this, ScalarType.Float, float[]::new, (data, array) -> new FloatPointer(data).get(array));
  }

  /** Returns a copy of the elements in row-major order, converted if need be. */
  public double[] toDoubleArray() {
    return TensorArrays.flatten(
        this,
        ScalarType.Double,
        double[]::new,
        (data, array) -> new DoublePointer(data).get(array));
  }

  /** Returns a copy of the elements in row-major order, converted if need be. */
  public int[] toIntArray() {
    return TensorArrays.flatten(
        this, ScalarType.Int, int[]::new, (data, array) -> new IntPointer(data).get(array));
  }

  /** Returns a copy of the elements in row-major order, converted if need be. */
  public long[] toLongArray() {
    return TensorArrays.flatten(
        this, ScalarType.Long, long[]::new, (data, array) -> new LongPointer(data).get(array));
  }

  /** Returns a copy of the elements in row-major order, converted if need be. */
  public boolean[] toBooleanArray() {
    return TensorArrays.flatten(
        this,
        ScalarType.Bool,
        boolean[]::new,
        (data, array) -> new BooleanPointer(data).get(array));
  }

  /** Python's {@code x[indices]}, for a text such as {@code "..., 1:-1, None"}. */
  public Tensor index(String indices) {
    return IndexText.apply(indices, this::index);
  }

  /** Python's {@code x[indices] = value}. */
  public Tensor index_put_(String indices, Tensor value) {
    return IndexText.apply(indices, parsed -> index_put_(parsed, value));
  }

  /** Python's {@code x[indices] = value}. */
  public Tensor index_put_(String indices, long value) {
    return IndexText.apply(indices, parsed -> index_put_(parsed, value));
  }

  /** Python's {@code x[indices] = value}. */
  public Tensor index_put_(String indices, double value) {
    return IndexText.apply(indices, parsed -> index_put_(parsed, value));
  }

  /** Reduces over one dimension. */
  public Tensor sum(long dim, boolean keepdim) {
    return sum(new long[] {dim}, keepdim);
  }

  /** Reduces over one dimension. */
  public Tensor nansum(long dim, boolean keepdim) {
    return nansum(new long[] {dim}, keepdim);
  }

  /** Reduces over one dimension. */
  public Tensor mean(long dim, boolean keepdim) {
    return mean(new long[] {dim}, keepdim);
  }

  /** Reduces over one dimension. */
  public Tensor amax(long dim, boolean keepdim) {
    return amax(new long[] {dim}, keepdim);
  }

  /** Reduces over one dimension. */
  public Tensor amin(long dim, boolean keepdim) {
    return amin(new long[] {dim}, keepdim);
  }

  /** Reduces over one dimension. */
  public Tensor logsumexp(long dim, boolean keepdim) {
    return logsumexp(new long[] {dim}, keepdim);
  }

  /** Returns the p-norm over one dimension. */
  public Tensor norm(double p, long dim, boolean keepdim) {
    return norm(p, new long[] {dim}, keepdim);
  }
}
