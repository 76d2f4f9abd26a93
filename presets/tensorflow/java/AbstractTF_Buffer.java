package org.bytedeco.tensorflow;

import static org.bytedeco.tensorflow.global.tensorflow.TF_DeleteBuffer;
import static org.bytedeco.tensorflow.global.tensorflow.TF_NewBuffer;
import static org.bytedeco.tensorflow.global.tensorflow.TF_NewBufferFromString;

import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;

/** A buffer that Java owns. */
public abstract class AbstractTF_Buffer extends Pointer {
  public AbstractTF_Buffer(Pointer p) {
    super(p);
  }

  /** Makes an empty one that {@link #delete}, a scope or the collector frees. */
  public static TF_Buffer newBuffer() {
    return owned(TF_NewBuffer());
  }

  /** Makes one with a copy of the bytes. */
  public static TF_Buffer newBufferFromString(byte[] proto) {
    try (BytePointer bytes = new BytePointer(proto)) {
      return newBufferFromString(bytes);
    }
  }

  /** Makes one with a copy of the bytes from the position to the limit. */
  public static TF_Buffer newBufferFromString(Pointer proto) {
    return owned(
        TF_NewBufferFromString(
            proto, Math.max(0, proto.limit() - proto.position()) * proto.sizeof()));
  }

  private static TF_Buffer owned(TF_Buffer made) {
    AbstractTF_Buffer owner = new TF_Buffer(made);
    return owner.deallocator(() -> TF_DeleteBuffer(made));
  }

  /** Frees it now. */
  public void delete() {
    deallocate();
  }
}
