package org.sunda.internal.ownership;

import java.util.Map;
import java.util.WeakHashMap;
import org.sunda.internal.memory.Native;
import org.sunda.internal.protocol.SharedTextStruct;

/**
 * A C++ string whose address C++ may have stored. It is counted, and this holds no share of it.
 *
 * <p>After {@code sink.setOutput(pointer)} the pointer's record and the sink each keep a share, so
 * either may be closed first.
 *
 * <p>Lengths are in characters, and are those of the last {@link #look}.
 */
public final class SharedText {
  private final long head;
  private final String cppType;
  private final int unit;
  // One for each keeper, so that to give it the same string again adds nothing.
  private final Map<Stores, Owner> shares = new WeakHashMap<>(2);

  /**
   * Describes the string at {@code head}, a {@link SharedTextStruct}.
   *
   * @param unit the bytes of one character
   */
  public SharedText(long head, String cppType, int unit) {
    this.head = head;
    this.cppType = cppType;
    this.unit = unit;
    look();
  }

  public long head() {
    return head;
  }

  public String cppType() {
    return cppType;
  }

  public int unit() {
    return unit;
  }

  /** Returns the address that C++ is given. */
  public long string() {
    return SharedTextStruct.string(head);
  }

  public void look() {
    Native.call(SharedTextStruct.look(head), head);
  }

  public long data() {
    return SharedTextStruct.data(head);
  }

  public long length() {
    return SharedTextStruct.length(head);
  }

  public long capacity() {
    return SharedTextStruct.capacity(head);
  }

  public void assign(long data, long length) {
    requireDone(Native.call(SharedTextStruct.assign(head), head, data, length));
    look();
  }

  /** Adds a share that ends with a list of temporaries, or with {@link #release} if that is 0. */
  public void share(long temporaries) {
    requireDone(Native.call(SharedTextStruct.share(head), head, temporaries));
  }

  private static void requireDone(long outcome) {
    if (outcome == 0) {
      throw new OutOfMemoryError("Cannot allocate a C++ string");
    }
  }

  /** Returns the function that ends a share, given {@link #head}. */
  public long deleter() {
    return SharedTextStruct.release(head);
  }

  public void release() {
    Native.call(deleter(), head);
  }

  /** Returns the record of a keeper's share, which is freed once the keeper has dropped it. */
  public synchronized Owner shareOf(Stores keeper) {
    Owner share = shares.get(keeper);
    if (share == null || share.hasEnded()) {
      share(0);
      share = Owner.create("shared string", Owner.Holding.FOREIGN, deleter(), head, null, 0, false);
      share.markDisposable();
      shares.put(keeper, share);
    }
    return share;
  }
}
