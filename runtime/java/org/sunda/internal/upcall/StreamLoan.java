package org.sunda.internal.upcall;

import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.bridge.JavaRefs;
import org.sunda.internal.call.Library;
import org.sunda.internal.call.Scratch;
import org.sunda.internal.call.Sweeper;
import org.sunda.internal.call.Wrappers;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.ownership.Owner.Holding;
import org.sunda.internal.protocol.StreamThunksRow;

/**
 * The C++ stream that stands for a Java one, as the argument of one call.
 *
 * <p>A Java stream has the same C++ one for as long as it lives, so C++ may store that wherever it
 * likes. The C++ stream refers to Java's weakly. What holds both is the record of this wrapper,
 * which a keeper or a result keeps as it would any other.
 */
public final class StreamLoan extends Pointer {
  /** For each Java stream, its twin in each binding, by the thunk that made that. */
  private static final Map<WeakKey, Map<Long, Twin>> TWINS = new ConcurrentHashMap<>();

  private static final Sweeper SWEEPER = new Sweeper(StreamLoan::sweep);

  /** A C++ stream. The collector frees it once the Java stream and all its keepers have gone. */
  private static final class Twin {
    final StreamEnd end;
    final long address;
    final Library library;
    final int slot;
    private final Owner record;
    private WeakReference<Owner> both = new WeakReference<>(null);

    Twin(Library library, int slot, StreamEnd end) {
      this.end = end;
      this.library = library;
      this.slot = slot;
      try (Scratch scratch = Scratch.open()) {
        long peer = scratch.peer(new JavaRefs.Strong(end, end, null), 0);
        address = library.call(slot + StreamThunksRow.MAKE, peer);
      }
      long destroy = library.at(slot + StreamThunksRow.DESTROY);
      record = Owner.create("C++ stream", Holding.FOREIGN, destroy, address, null, 0, false);
    }

    /** It is the same record while anything has it, so that a keeper has only one entry. */
    synchronized Owner recordOfBoth(Object stream) {
      Owner found = both.get();
      if (found == null) {
        found = Owner.create("Java stream", Holding.FOREIGN, 0, 0, null, 0, false);
        found.keep(record);
        found.keep(stream);
        both = new WeakReference<>(found);
      }
      return found;
    }
  }

  private final Twin twin;

  private StreamLoan(Twin twin, Object stream) {
    this.twin = twin;
    Wrappers.view(this, twin.address, 1, twin.recordOfBoth(stream));
  }

  /**
   * Returns a {@code std::istream}, or null for null.
   *
   * @param slot its {@link StreamThunksRow}
   */
  public static Pointer input(Library library, int slot, Object stream, String name) {
    return lend(library, slot, require(stream, InputStream.class, name));
  }

  public static Pointer output(Library library, int slot, Object stream, String name) {
    return lend(library, slot, require(stream, OutputStream.class, name));
  }

  /** For a type that goes both ways, where the Java stream says which is meant. */
  public static Pointer either(Library library, int input, int output, Object stream, String name) {
    if (stream == null || stream instanceof InputStream) {
      return lend(library, input, stream);
    }
    if (stream instanceof OutputStream) {
      return lend(library, output, stream);
    }
    throw new IllegalArgumentException(
        name + " must be an InputStream or OutputStream, and is a " + stream.getClass().getName());
  }

  /** Follows the call, whether or not that threw. */
  public static void end(Pointer loan) {
    if (loan != null) {
      Twin twin = ((StreamLoan) loan).twin;
      twin.end.endCall(twin.address);
      if (twin.library.at(twin.slot + StreamThunksRow.END_CALL) != 0) {
        twin.library.call(twin.slot + StreamThunksRow.END_CALL, twin.address);
        Reference.reachabilityFence(loan);
      }
    }
  }

  @Override
  public int sizeof() {
    return 1;
  }

  private static Object require(Object stream, Class<?> type, String name) {
    if (stream != null && !type.isInstance(stream)) {
      throw new IllegalArgumentException(
          name + " must be a " + type.getName() + ", and is a " + stream.getClass().getName());
    }
    return stream;
  }

  private static Pointer lend(Library library, int slot, Object stream) {
    if (stream == null) {
      return null;
    }
    Twin twin = twinOf(library, slot, stream);
    StreamLoan loan = new StreamLoan(twin, stream);
    twin.end.startCall();
    try {
      // Java cannot call clear(), and its stream may have more to give than it had.
      library.call(slot + StreamThunksRow.START_CALL, twin.address);
    } catch (RuntimeException | Error e) {
      twin.end.endCall(twin.address);
      throw e;
    }
    return loan;
  }

  private static Twin twinOf(Library library, int slot, Object stream) {
    Map<Long, Twin> twins =
        TWINS.computeIfAbsent(new WeakKey(stream, null), key -> new ConcurrentHashMap<>(2));
    SWEEPER.runAfterNextCollection();
    return twins.computeIfAbsent(
        library.at(slot + StreamThunksRow.MAKE),
        make ->
            new Twin(
                library,
                slot,
                stream instanceof InputStream input
                    ? new InputEnd(input, library.at(slot + StreamThunksRow.DROP_UNREAD))
                    : new OutputEnd((OutputStream) stream)));
  }

  private static void sweep() {
    TWINS.keySet().removeIf(key -> key.refersTo(null));
    if (!TWINS.isEmpty()) {
      SWEEPER.runAfterNextCollection();
    }
  }
}
