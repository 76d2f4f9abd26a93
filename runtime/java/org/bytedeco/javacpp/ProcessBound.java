package org.bytedeco.javacpp;

import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.util.AbstractCollection;
import java.util.Iterator;

/**
 * Stops a {@link Pointer} from being sent to another process, and says what to do instead.
 *
 * <p>Java's serialization runs no code of a class that is not {@code Serializable}, and reports
 * only its name. So a pointer claims to be, and then refuses.
 *
 * <p>Other serializers, such as Kryo, ask nobody: they copy each field, the address too. But they
 * write a collection by calling it. So each pointer has a field with this collection, which throws.
 */
final class ProcessBound extends AbstractCollection<Object> {
  static final ProcessBound MARK = new ProcessBound();

  private static final String ADVICE =
      " cannot be serialized: its native memory exists only in this process. Send the data that it"
          + " is made from, and make the object where it is used, such as inside the lambda or"
          + " task. To keep one for each process, use a static or transient field.";

  private ProcessBound() {}

  static void refuse(Pointer pointer, ObjectOutputStream out) throws IOException {
    try {
      // A tool that traces a failure looks for the object that the stream rejected.
      out.writeObject(MARK);
    } catch (NotSerializableException expected) {
      // Its message is only this class's name.
    }
    throw refusal(pointer);
  }

  static NotSerializableException refusal(Pointer pointer) {
    return new NotSerializableException(pointer.getClass().getName() + ADVICE);
  }

  @Override
  public int size() {
    throw new UnsupportedOperationException("A native object" + ADVICE);
  }

  @Override
  public Iterator<Object> iterator() {
    throw new UnsupportedOperationException("A native object" + ADVICE);
  }

  @Override
  public String toString() {
    return "native memory of this process";
  }
}
