package org.sunda.internal.upcall;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;

/** A key that compares by the identity of its referent, and once that is gone by its own. */
class WeakKey extends WeakReference<Object> {
  private final int hash;

  /** The queue is null for a key that is only looked up. */
  WeakKey(Object referent, ReferenceQueue<Object> queue) {
    super(referent, queue);
    hash = System.identityHashCode(referent);
  }

  @Override
  public final boolean equals(Object other) {
    return other == this
        || (other instanceof WeakKey key && !refersTo(null) && refersTo(key.get()));
  }

  @Override
  public final int hashCode() {
    return hash;
  }
}
