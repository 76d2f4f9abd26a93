import static org.bytedeco.tensorflow.global.tensorflow.NewSession;
import static org.bytedeco.tensorflow.global.tensorflow.TF_CHECK_OK;

class Session {
  /** Starts a session, which {@code close()}, a scope or the collector frees. Throws on failure. */
  public Session(SessionOptions options) {
    super((Pointer) null);
    TF_CHECK_OK(NewSession(options, this));
  }
}
