package org.bytedeco.tensorflow;

import static org.bytedeco.tensorflow.global.tensorflow.TF_DeleteImportGraphDefOptions;
import static org.bytedeco.tensorflow.global.tensorflow.TF_NewImportGraphDefOptions;

import org.bytedeco.javacpp.Pointer;

/** A set of options that Java owns. */
public abstract class AbstractTF_ImportGraphDefOptions extends Pointer {
  public AbstractTF_ImportGraphDefOptions(Pointer p) {
    super(p);
  }

  /** Makes one that {@link #delete}, a scope or the collector frees. */
  public static TF_ImportGraphDefOptions newImportGraphDefOptions() {
    TF_ImportGraphDefOptions made = TF_NewImportGraphDefOptions();
    AbstractTF_ImportGraphDefOptions owner = new TF_ImportGraphDefOptions(made);
    return owner.deallocator(() -> TF_DeleteImportGraphDefOptions(made));
  }

  /** Frees it now. */
  public void delete() {
    deallocate();
  }
}
