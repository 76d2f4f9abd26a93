package org.bytedeco.tensorflow;

import static org.bytedeco.tensorflow.global.tensorflow.TF_DeleteSessionOptions;
import static org.bytedeco.tensorflow.global.tensorflow.TF_NewSessionOptions;

import org.bytedeco.javacpp.Pointer;

/** A set of options that Java owns. */
public abstract class AbstractTF_SessionOptions extends Pointer {
  public AbstractTF_SessionOptions(Pointer p) {
    super(p);
  }

  /** Makes one that {@link #delete}, a scope or the collector frees. */
  public static TF_SessionOptions newSessionOptions() {
    TF_SessionOptions made = TF_NewSessionOptions();
    AbstractTF_SessionOptions owner = new TF_SessionOptions(made);
    return owner.deallocator(() -> TF_DeleteSessionOptions(made));
  }

  /** Frees it now. */
  public void delete() {
    deallocate();
  }
}
