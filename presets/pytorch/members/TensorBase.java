import java.util.function.UnaryOperator;
import org.bytedeco.javacpp.BoolPointer;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.ShortPointer;
import org.bytedeco.pytorch.global.torch.ScalarType;

class TensorBase {
  /**
   * Returns the address of the first element, or null if there is none. The pointer keeps the
   * storage alive, is bounded by it, and throws once that has moved.
   */
  @Override
  public Pointer data_ptr() {
    return StorageView.writable(new Pointer(), this, ScalarType.Undefined);
  }

  /** The same as {@link #data_ptr()}. */
  public Pointer mutable_data_ptr() {
    return data_ptr();
  }

  /** Like {@link #data_ptr()}, for reading only. */
  public Pointer const_data_ptr() {
    return StorageView.readable(this);
  }

  /** Like {@link #data_ptr()}, for a tensor whose type is {@code Bool}. */
  public BoolPointer data_ptr_bool() {
    return StorageView.writable(new BoolPointer(), this, ScalarType.Bool);
  }

  /** Like {@link #data_ptr()}, for a tensor whose type is {@code Char}. */
  public BytePointer data_ptr_char() {
    return StorageView.writable(new BytePointer(), this, ScalarType.Char);
  }

  /** Like {@link #data_ptr()}, for a tensor whose type is {@code Byte}. */
  public BytePointer data_ptr_byte() {
    return StorageView.writable(new BytePointer(), this, ScalarType.Byte);
  }

  /** Like {@link #data_ptr()}, for a tensor whose type is {@code Short}. */
  public ShortPointer data_ptr_short() {
    return StorageView.writable(new ShortPointer(), this, ScalarType.Short);
  }

  /** Like {@link #data_ptr()}, for a tensor whose type is {@code Int}. */
  public IntPointer data_ptr_int() {
    return StorageView.writable(new IntPointer(), this, ScalarType.Int);
  }

  /** Like {@link #data_ptr()}, for a tensor whose type is {@code Long}. */
  public LongPointer data_ptr_long() {
    return StorageView.writable(new LongPointer(), this, ScalarType.Long);
  }

  /** Like {@link #data_ptr()}, for a tensor whose type is {@code Float}. */
  public FloatPointer data_ptr_float() {
    return StorageView.writable(new FloatPointer(), this, ScalarType.Float);
  }

  /** Like {@link #data_ptr()}, for a tensor whose type is {@code Double}. */
  public DoublePointer data_ptr_double() {
    return StorageView.writable(new DoublePointer(), this, ScalarType.Double);
  }

  /** Calls the hook with each gradient of this tensor. Returns what {@code remove_hook} takes. */
  public int register_hook(VoidTensorHook hook) {
    return addHook(hook);
  }

  /** Replaces each gradient of this tensor with the hook's result. */
  public int register_hook(TensorTensorHook hook) {
    return addHook(hook);
  }

  /** Replaces each gradient of this tensor with the hook's result, unless that is null. */
  public int register_hook(UnaryOperator<Tensor> hook) {
    return addHook(
        (TensorBase gradient) -> {
          Tensor replacement = hook.apply(new Tensor(gradient));
          return replacement == null ? gradient : replacement;
        });
  }
}
