package org.bytedeco.tensorflow;

import static org.bytedeco.tensorflow.global.tensorflow.TF_CloseSession;
import static org.bytedeco.tensorflow.global.tensorflow.TF_DeleteSession;
import static org.bytedeco.tensorflow.global.tensorflow.TF_DeleteStatus;
import static org.bytedeco.tensorflow.global.tensorflow.TF_NewSession;
import static org.bytedeco.tensorflow.global.tensorflow.TF_NewStatus;

import org.bytedeco.javacpp.Pointer;

/** A session that Java owns. */
public abstract class AbstractTF_Session extends Pointer {
  public AbstractTF_Session(Pointer p) {
    super(p);
  }

  /** Makes one that {@link #delete}, a scope or the collector closes and frees. Null on failure. */
  public static TF_Session newSession(TF_Graph graph, TF_SessionOptions opts, TF_Status status) {
    TF_Session made = TF_NewSession(graph, opts, status);
    if (made == null) {
      return null;
    }
    AbstractTF_Session owner = new TF_Session(made);
    return owner.deallocator(() -> end(made));
  }

  private static void end(TF_Session session) {
    TF_Status ignored = TF_NewStatus();
    TF_CloseSession(session, ignored);
    TF_DeleteSession(session, ignored);
    TF_DeleteStatus(ignored);
  }

  /** Frees it now. */
  public void delete() {
    deallocate();
  }
}
