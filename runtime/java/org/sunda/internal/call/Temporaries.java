package org.sunda.internal.call;

import java.lang.ref.Reference;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.platform.Lists;

/**
 * The objects that one call's arguments were converted to.
 *
 * <p>For {@code put("clove")}, where C++ takes a {@code const Slice&}, generated code passes {@code
 * add(new Slice(...))}, and afterwards calls {@link #free} or {@link #leave}. The program never
 * sees these objects, so no scope has them: it could not keep one for a keeper that outlives it.
 */
public final class Temporaries {
  /** Zeros after a copy, so that it can serve as a C string. */
  private static final int PADDING = Long.BYTES;

  private record Copy(Object array, BytePointer memory, boolean isWritten) {}

  private final ArrayList<Owner> objects = new ArrayList<>(4);
  private ArrayList<Copy> copies;

  /** Takes a new object, and returns it. */
  public <P extends Pointer> P add(P object) {
    objects.add(Wrappers.owner(Wrappers.leaveScope(object)));
    return object;
  }

  /**
   * Points a wrapper at a native copy of a string or an array. The collector frees that, since
   * whatever copies a view may take over what it points into.
   */
  public <P extends Pointer> P copy(P wrapper, Object value, boolean isWritten) {
    Object array = value instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : value;
    long bytes = PrimitiveArrays.bytes(array);
    BytePointer memory = Wrappers.leaveScope(new BytePointer(bytes + PADDING));
    PrimitiveArrays.copyOut(array, memory.address());
    copies = copies == null ? new ArrayList<>(2) : copies;
    copies.add(new Copy(array, memory, isWritten));
    Wrappers.view(wrapper, memory.address(), Array.getLength(array) + 1L, Wrappers.owner(memory));
    return wrapper;
  }

  /** Returns the number of elements in the newest copy. */
  public int countOfCopy() {
    return Array.getLength(Lists.last(copies).array());
  }

  /** Ends the call. Each object is freed now, or else once no keeper has it. */
  public void free() {
    leave();
    for (int i = objects.size() - 1; i >= 0; i--) {
      objects.get(i).closeOnceDropped();
    }
  }

  /** Ends a call whose result may point into the objects, so that the collector frees them. */
  public void leave() {
    for (int i = 0; copies != null && i < copies.size(); i++) {
      Copy copy = copies.get(i);
      if (copy.isWritten()) {
        PrimitiveArrays.copyIn(copy.memory().address(), copy.array());
      }
    }
    Reference.reachabilityFence(this);
  }
}
