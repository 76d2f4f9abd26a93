package org.sunda.internal.upcall;

import java.lang.ref.WeakReference;

/** The hold of a C++ object that its Java object owns. A strong one would never be collected. */
class WeakHold extends WeakReference<Object> implements Hold {
  private final Dispatcher dispatcher;

  WeakHold(Object target, Dispatcher dispatcher) {
    super(target);
    this.dispatcher = dispatcher;
  }

  @Override
  public Object target() {
    return get();
  }

  @Override
  public Dispatcher dispatcher() {
    return dispatcher;
  }

  @Override
  public void released() {
    clear();
  }
}
