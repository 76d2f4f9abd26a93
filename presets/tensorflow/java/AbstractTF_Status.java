package org.bytedeco.tensorflow;

import static org.bytedeco.tensorflow.global.tensorflow.TF_DeleteStatus;
import static org.bytedeco.tensorflow.global.tensorflow.TF_NewStatus;

import org.bytedeco.javacpp.Pointer;

/** A status that Java owns. */
public abstract class AbstractTF_Status extends Pointer {
  public AbstractTF_Status(Pointer p) {
    super(p);
  }

  /** Makes one that {@link #delete}, a scope or the collector frees. */
  public static TF_Status newStatus() {
    TF_Status made = TF_NewStatus();
    AbstractTF_Status owner = new TF_Status(made);
    return owner.deallocator(() -> TF_DeleteStatus(made));
  }

  /** Frees it now. */
  public void delete() {
    deallocate();
  }
}
