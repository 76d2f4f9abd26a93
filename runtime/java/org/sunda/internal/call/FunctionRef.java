package org.sunda.internal.call;

import java.lang.ref.WeakReference;
import org.sunda.internal.bridge.Callee;
import org.sunda.internal.bridge.JavaRef;
import org.sunda.internal.bridge.JavaRefs;

/**
 * The reference of a std::function to its Java object. It is strong, unless {@link HeldFunctions}
 * has left the object to the C++ object that holds the function.
 */
public final class FunctionRef implements JavaRef {
  private final Callee callee;
  private final long onError;
  private volatile JavaRefs.Strong strong;
  private volatile WeakReference<JavaRefs.Strong> weak;
  private volatile boolean isReleased;

  public FunctionRef(JavaRefs.Strong strong, long onError) {
    this.strong = strong;
    this.callee = strong.callee();
    this.onError = onError;
  }

  /** Returns null once the object has been collected. */
  JavaRefs.Strong held() {
    JavaRefs.Strong held = strong;
    return held != null ? held : weak.get();
  }

  /** Returns whether it was strong. */
  boolean weaken() {
    JavaRefs.Strong held = strong;
    if (held != null) {
      weak = new WeakReference<>(held);
      strong = null;
    }
    return held != null;
  }

  void strengthen() {
    strong = held();
  }

  boolean isReleased() {
    return isReleased;
  }

  @Override
  public Object target() {
    JavaRefs.Strong held = held();
    return held == null ? null : held.target();
  }

  @Override
  public Callee callee() {
    return callee;
  }

  @Override
  public long onError() {
    return onError;
  }

  @Override
  public void released() {
    isReleased = true;
    HeldFunctions.forget(this);
    JavaRefs.Strong held = held();
    if (held != null) {
      held.released();
    }
  }
}
