package org.sunda.internal.call;

import java.lang.ref.Reference;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.bridge.Failures;
import org.sunda.internal.bridge.JavaRef;
import org.sunda.internal.bridge.JavaRefs;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;
import org.sunda.internal.memory.Threads;
import org.sunda.internal.ownership.Extent;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.ownership.SharedText;
import org.sunda.internal.platform.Lists;
import org.sunda.internal.platform.Unloading;
import org.sunda.internal.protocol.LentTextStruct;
import org.sunda.internal.protocol.NativeRuntime;
import org.sunda.internal.protocol.PeerArgumentStruct;
import org.sunda.internal.protocol.RuntimeFunctionsStruct;
import org.sunda.internal.protocol.TextListStruct;
import org.sunda.internal.protocol.TextStruct;

/**
 * Native copies of one call's strings and arrays, and what must be done once it returns. Each
 * method gives the word for an argument.
 *
 * <p>For {@code void scale(const char* name, float* values)}, generated code opens one, and passes
 * {@code cString(name)} and {@code inOut(values, ...)}. Closing it copies the values back, and
 * makes its memory ready for this thread's next call.
 */
public final class Scratch implements AutoCloseable {
  /** Something to do after the call, whether or not it threw. */
  public interface After {
    void run();
  }

  private static final ThreadLocal<Scratch> OF_THREAD = Unloading.newThreadLocal();
  // Virtual threads are too many to have one each.
  private static final ArrayBlockingQueue<Scratch> POOL = new ArrayBlockingQueue<>(64);

  private final ScratchMemory memory = new ScratchMemory();
  private final ArrayList<After> afterwards = new ArrayList<>();
  // Passed with no copy, so they must last as long as the copies do.
  private final ArrayList<Buffer> directBuffers = new ArrayList<>();
  // The call has a share of each.
  private final ArrayList<SharedText> sharedTexts = new ArrayList<>();
  private final PassedArrays arrays = new PassedArrays();
  private final boolean isPooled;
  private boolean isOpen;
  // Set if closing has more to do than to run what is in the list.
  private boolean holdsMore;
  // The newest of a list of LentTextStructs.
  private long lastText;
  private int failuresSeen = Failures.count();
  // For a call made by a callback, while this one is open.
  private Scratch inner;

  // Set if copies may outlive the call: they are then in a list that libsunda_rt frees.
  private boolean isLasting;
  private long temporaries;
  private Owner released;
  private final ArrayList<Extent> copies = new ArrayList<>();

  private Scratch(boolean isPooled) {
    this.isPooled = isPooled;
  }

  public static Scratch open() {
    Scratch scratch = Threads.isVirtual(Thread.currentThread()) ? POOL.poll() : ofThisThread();
    if (scratch == null) {
      scratch = new Scratch(true);
    }
    scratch.isOpen = true;
    return scratch;
  }

  private static Scratch ofThisThread() {
    Scratch scratch = OF_THREAD.get();
    if (scratch == null) {
      scratch = new Scratch(false);
      OF_THREAD.set(scratch);
    }
    for (; scratch.isOpen; scratch = scratch.inner) {
      if (scratch.inner == null) {
        scratch.inner = new Scratch(false);
      }
    }
    return scratch;
  }

  /** Opens one whose copies can be {@linkplain #release released} to outlive the call. */
  public static Scratch lasting() {
    Scratch scratch = open();
    scratch.temporaries = scratch.word(0);
    scratch.isLasting = true;
    scratch.holdsMore = true;
    return scratch;
  }

  /** Returns the list that {@code sunda::keep} adds to. */
  public long temporaries() {
    return temporaries;
  }

  /** Returns the record that frees the copies from now on, or null if there are none. */
  public Owner release() {
    for (int i = 0; released == null && i < sharedTexts.size(); i++) {
      sharedTexts.get(i).share(temporaries);
    }
    return releaseCopies();
  }

  /** The same without the {@link #sharedTexts}, for a keeper that has its own shares of those. */
  Owner releaseCopies() {
    long head = Memory.getLong(temporaries);
    if (released == null && (head != 0 || !directBuffers.isEmpty())) {
      Memory.putLong(temporaries, 0);
      long bytes = 0;
      for (Extent copy : copies) {
        bytes += copy.end() - copy.start();
      }
      released =
          Owner.create(
              "copy of arguments",
              Owner.Holding.FOREIGN,
              dropTemporaries(),
              head,
              null,
              bytes,
              false);
      for (Buffer buffer : directBuffers) {
        released.keep(buffer);
      }
    }
    return released;
  }

  boolean isReleased() {
    return released != null;
  }

  /** Returns where the lasting copies are that Java has made. */
  List<Extent> copies() {
    return copies;
  }

  List<SharedText> sharedTexts() {
    return sharedTexts;
  }

  private static long dropTemporaries() {
    return RuntimeFunctionsStruct.dropTemporaries(NativeRuntime.functions());
  }

  /** Returns memory that lasts until this is closed. */
  public long allocate(long bytes) {
    return memory.allocate(bytes);
  }

  private long allocateCopy(long bytes) {
    if (!isLasting) {
      return memory.allocate(bytes);
    }
    long newTemporary = RuntimeFunctionsStruct.newTemporary(NativeRuntime.functions());
    long address = Native.call(newTemporary, temporaries, bytes);
    if (address == 0) {
      throw new OutOfMemoryError("Cannot allocate " + bytes + " bytes for an argument");
    }
    copies.add(new Extent(address, address, address + bytes + 1, null));
    return address;
  }

  public void after(After action) {
    afterwards.add(action);
  }

  private long word(long value) {
    long address = memory.allocate(Long.BYTES);
    Memory.putLong(address, value);
    return address;
  }

  public long words(long... values) {
    long address = memory.allocate((long) values.length * Long.BYTES);
    for (int i = 0; i < values.length; i++) {
      Memory.putLong(address + (long) i * Long.BYTES, values[i]);
    }
    return address;
  }

  public long cString(String value) {
    return value == null ? 0 : terminated(value.getBytes(StandardCharsets.UTF_8));
  }

  private long terminated(byte[] bytes) {
    return Memory.putCString(allocateCopy(bytes.length + 1L), bytes);
  }

  /** For a {@link TextStruct}, from a String or a typed pointer. */
  public long text(Object value, String name) {
    if (value instanceof String string) {
      byte[] bytes = string.getBytes(StandardCharsets.UTF_8);
      return textAt(terminated(bytes), bytes.length);
    }
    if (value == null) {
      return 0;
    }
    long data = Args.addressOrNull(value, name);
    return textAt(data, Texts.lengthOf((Pointer) value, data));
  }

  long textAt(long data, long length) {
    long text = memory.allocate(LentTextStruct.BYTES);
    LentTextStruct.setPrevious(text, lastText);
    LentTextStruct.setDestroy(text, 0);
    lastText = text;
    TextStruct.setData(text, data);
    TextStruct.setLength(text, length);
    TextStruct.setChange(text, 0);
    return text;
  }

  /** For a string that C++ may change. If it does, the pointer owns the new value. */
  public long textSlot(Pointer value, Library library, String name) {
    long text = text(value, name);
    if (text != 0) {
      after(() -> SharedTexts.takeChange(value, TextStruct.change(text), library));
    }
    return text;
  }

  /** For a string that C++ may store. {@code slot} has the thunk that makes a {@code cppType}. */
  public long sharedText(
      Object value, Library library, int slot, String cppType, boolean isWritten, String name) {
    if (value == null) {
      return 0;
    }
    SharedTexts.Maker maker = new SharedTexts.Maker(library, slot, cppType);
    sharedTexts.add(SharedTexts.of(value, maker, isWritten, name, this));
    holdsMore = true;
    return Lists.last(sharedTexts).string();
  }

  /** For a {@link TextListStruct}, from one typed pointer or an array of strings. */
  public long textSlots(Object value, Library library, String name) {
    if (value == null) {
      return 0;
    }
    Object[] texts = value instanceof String[] strings ? strings : new Object[] {value};
    long block = memory.allocate(TextListStruct.BYTES + texts.length * TextStruct.BYTES);
    TextListStruct.setCount(block, texts.length);
    for (int i = 0; i < texts.length; i++) {
      int index = i;
      long slot = block + TextListStruct.BYTES + i * TextStruct.BYTES;
      Memory.copy(texts[i] == null ? textAt(0, 0) : text(texts[i], name), slot, TextStruct.BYTES);
      after(() -> takeChange(texts, index, slot, library));
    }
    return block;
  }

  private static void takeChange(Object[] texts, int index, long slot, Library library) {
    if (texts[index] instanceof Pointer pointer) {
      SharedTexts.takeChange(pointer, TextStruct.change(slot), library);
    } else if (TextStruct.change(slot) != 0) {
      String changed = library.takeString(TextStruct.change(slot));
      texts[index] = TextStruct.data(slot) == 0 ? null : changed;
    }
  }

  /** For a buffer or array that C++ reads at least {@code count} elements of. */
  public long in(Object data, long count, String name) {
    return elements(data, count, name, false);
  }

  public long inOut(Object data, long count, String name) {
    return elements(data, count, name, true);
  }

  private long elements(Object data, long count, String name, boolean isWritten) {
    if (data == null) {
      return 0;
    }
    if (data instanceof Buffer buffer) {
      Args.requireRoom(buffer.remaining(), count, name);
      return elements(buffer, isWritten);
    }
    Args.requireRoom(Array.getLength(data), count, name);
    long bytes = PrimitiveArrays.bytes(data);
    long address = copyOf(data, bytes);
    if (isWritten) {
      after(() -> PrimitiveArrays.copyIn(address, data));
    }
    return address;
  }

  private long elements(Buffer buffer, boolean isWritten) {
    if (buffer.isDirect()) {
      directBuffers.add(buffer);
      holdsMore = true;
      return arrays.addDirect(buffer);
    }
    long copy = copyOf(buffer, (long) buffer.remaining() * Memory.elementSize(buffer));
    if (isWritten && !buffer.isReadOnly()) {
      // A callback may move the buffer's position or limit.
      Buffer range = buffer.duplicate();
      after(() -> Memory.read(copy, range));
    }
    return copy;
  }

  private long copyOf(Object data, long bytes) {
    long address = arrays.find(data, bytes);
    if (address != 0) {
      return address;
    }
    // With a zero after them, elements of up to four bytes can serve as a C string.
    address = allocateCopy(bytes + Integer.BYTES);
    Memory.putInt(address + bytes, 0);
    if (data instanceof Buffer buffer) {
      Memory.write(address, buffer);
    } else {
      PrimitiveArrays.copyOut(data, address);
    }
    arrays.add(data, bytes, address);
    return address;
  }

  /** If a result points into one of the call's arrays or buffers, has it end where that does. */
  public <P extends Pointer> P bound(P result) {
    if (result == null || Lengths.isKnown(result)) {
      return result;
    }
    return Lengths.boundedInBytes(result, arrays.bytesAfter(result.address()));
  }

  /**
   * For a {@code sunda::Peer}. The reference ends with the call unless C++ makes one.
   *
   * @param overridden the address of one flag for each virtual method
   */
  public long peer(JavaRef ref, long overridden) {
    long argument = memory.allocate(PeerArgumentStruct.BYTES);
    PeerArgumentStruct.setId(argument, JavaRefs.add(ref));
    PeerArgumentStruct.setOverridden(argument, overridden);
    after(() -> JavaRefs.release(PeerArgumentStruct.id(argument)));
    return argument;
  }

  /** For a {@code T**} that starts at {@code address}. The wrapper follows where C++ points it. */
  public long pointing(Object wrapper, long address) {
    if (wrapper == null) {
      return 0;
    }
    long cell = word(address);
    after(
        () -> {
          long now = Memory.getLong(cell);
          if (now != address
              && (address == 0 || !Wrappers.bounds().advance(wrapper, now - address))) {
            Wrappers.view(wrapper, now, 0, null);
          }
        });
    return cell;
  }

  /** For a {@code T*&}, which needs a variable even if Java gave null. */
  public long referable(long cell) {
    return cell != 0 ? cell : word(0);
  }

  /** For a {@code T**} through which C++ hands over a new object. */
  public long owning(Object wrapper, Library library, int slot, String name) {
    Args.present(wrapper, name);
    long cell = word(0);
    after(
        () -> {
          Wrappers.view(wrapper, 0, 0, null);
          library.own(wrapper, Memory.getLong(cell), slot);
        });
    return cell;
  }

  /** Like {@link #pointing}, where what C++ leaves there is taken to be new. */
  public long making(Object wrapper, long address, Library library, int slot, boolean isProven) {
    long cell = pointing(wrapper, address);
    if (cell != 0) {
      after(
          () ->
              Factories.takeOutput(
                  wrapper, address, Memory.getLong(cell), library, slot, isProven));
    }
    return cell;
  }

  /** Does now what {@link #close} would do for the arguments. */
  public void writeBack() {
    try {
      for (int i = 0; i < afterwards.size(); i++) {
        afterwards.get(i).run();
      }
    } finally {
      afterwards.clear();
    }
  }

  @Override
  public void close() {
    try {
      if (holdsMore || !afterwards.isEmpty() || failuresSeen != Failures.count()) {
        finishCall();
      }
    } finally {
      memory.reset();
      arrays.clear();
      lastText = 0;
      isOpen = false;
      if (isPooled) {
        POOL.offer(this);
      }
    }
  }

  private void finishCall() {
    try {
      writeBack();
    } finally {
      if (failuresSeen != Failures.count()) {
        leaveRemains();
        failuresSeen = Failures.count();
      }
      if (isLasting) {
        Native.call(dropTemporaries(), Memory.getLong(temporaries));
        isLasting = false;
        released = null;
        copies.clear();
      }
      for (int i = 0; i < sharedTexts.size(); i++) {
        sharedTexts.get(i).release();
      }
      sharedTexts.clear();
      directBuffers.clear();
      holdsMore = false;
    }
  }

  /** Some call has failed. If it was this one, what it threw may point into its arguments. */
  private void leaveRemains() {
    Remains remains = new Remains();
    for (long text = lastText; text != 0; text = LentTextStruct.previous(text)) {
      long left = text;
      if (LentTextStruct.destroy(left) != 0) {
        remains.endWith(() -> Native.call(LentTextStruct.destroy(left), left));
      }
    }
    if (ThrownObject.keepRemains(remains, failuresSeen)) {
      sharedTexts.forEach(text -> remains.endWith(text::release));
      sharedTexts.clear();
      long list = isLasting ? Memory.getLong(temporaries) : 0;
      List<Object> kept = Arrays.asList(released, List.copyOf(directBuffers));
      remains.endWith(
          () -> {
            Native.call(dropTemporaries(), list);
            Reference.reachabilityFence(kept);
          });
      remains.endWith(memory.giveUp());
      temporaries = word(0);
    }
    remains.release();
  }
}
