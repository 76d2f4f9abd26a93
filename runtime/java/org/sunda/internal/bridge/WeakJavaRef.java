package org.sunda.internal.bridge;

import java.lang.ref.WeakReference;

/**
 * The reference of a C++ object that its Java object owns. A strong one would never be collected.
 */
public class WeakJavaRef extends WeakReference<Object> implements JavaRef {
  private final Callee callee;

  public WeakJavaRef(Object target, Callee callee) {
    super(target);
    this.callee = callee;
  }

  @Override
  public Object target() {
    return get();
  }

  @Override
  public Callee callee() {
    return callee;
  }

  @Override
  public void released() {
    clear();
  }
}
