package org.sunda.internal.call;

import org.sunda.internal.bridge.Deferred;
import org.sunda.internal.memory.Backends;
import org.sunda.internal.memory.JavaVm;
import org.sunda.internal.protocol.RawCallStruct;

/** For methods with {@code @Raw}, whose C++ has Java's objects as JNI references. */
public final class RawCalls {
  private RawCalls() {}

  /** Returns a reference that lasts for the call. */
  public static long reference(Scratch scratch, Object value) {
    long reference = Backends.newGlobalReference(value);
    scratch.after(() -> Backends.deleteGlobalReference(reference));
    return reference;
  }

  /** Returns a {@link RawCallStruct}. {@code subject} is the receiver, or else the class. */
  public static long begin(Scratch scratch, Object subject) {
    long call = scratch.allocate(RawCallStruct.BYTES);
    RawCallStruct.setVm(call, JavaVm.ADDRESS);
    RawCallStruct.setSubject(call, reference(scratch, subject));
    RawCallStruct.setThrown(call, 0);
    scratch.after(
        () -> {
          if (take(RawCallStruct.thrown(call)) instanceof Throwable thrown) {
            throw Deferred.rethrow(thrown);
          }
        });
    return call;
  }

  /** Returns the object of a global reference, and deletes that. */
  public static Object take(long reference) {
    if (reference == 0) {
      return null;
    }
    Object value = Backends.referentOf(reference);
    Backends.deleteGlobalReference(reference);
    return value;
  }
}
