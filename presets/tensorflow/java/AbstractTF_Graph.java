package org.bytedeco.tensorflow;

import static org.bytedeco.tensorflow.global.tensorflow.TF_DeleteGraph;
import static org.bytedeco.tensorflow.global.tensorflow.TF_NewGraph;

import org.bytedeco.javacpp.Pointer;

/** A graph that Java owns. */
public abstract class AbstractTF_Graph extends Pointer {
  public AbstractTF_Graph(Pointer p) {
    super(p);
  }

  /** Makes one that {@link #delete}, a scope or the collector frees. */
  public static TF_Graph newGraph() {
    TF_Graph made = TF_NewGraph();
    AbstractTF_Graph owner = new TF_Graph(made);
    return owner.deallocator(() -> TF_DeleteGraph(made));
  }

  /** Frees it now. */
  public void delete() {
    deallocate();
  }
}
