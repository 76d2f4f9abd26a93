package org.sunda.internal.call;

import java.nio.charset.StandardCharsets;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.ownership.Extent;
import org.sunda.internal.ownership.Keeping;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.ownership.SharedText;
import org.sunda.internal.ownership.Stores;
import org.sunda.internal.protocol.TextBlockStruct;

/**
 * Passes the strings that C++ may store.
 *
 * <p>{@code sink.setOutput(pointer)} makes a {@code std::string} with the pointer's text, and has
 * the pointer stand for it. To pass that pointer again gives C++ the same string.
 */
final class SharedTexts {
  // A keeper that is only guessed to have them keeps 64 of up to this size, and the newest other.
  private static final long SMALL_BYTES = 4096;
  // The place at which a pointer's record keeps its share.
  private static final long FOLLOWED = 5;

  /** How to make a string of one type. {@code slot} has the thunk. */
  record Maker(Library library, int slot, String cppType) {
    SharedText make(long data, long length, long room, int unit) {
      return new SharedText(library.make(slot, data, length, room), cppType, unit);
    }
  }

  private SharedTexts() {}

  /** Returns the string for a String or a typed pointer, with a share for the caller. */
  static SharedText of(Object value, Maker maker, boolean isWritten, String name, Scratch scratch) {
    if (value instanceof String string) {
      byte[] bytes = string.getBytes(StandardCharsets.UTF_8);
      long data = Memory.putCString(scratch.allocate(bytes.length + 1L), bytes);
      return maker.make(data, bytes.length, 0, 1);
    }
    Object mark = Marks.enter(value);
    try {
      // Threads may share a pointer that they only read.
      synchronized (value) {
        return of((Pointer) value, maker, isWritten, name);
      }
    } finally {
      Marks.exit(mark);
    }
  }

  private static SharedText of(Pointer pointer, Maker maker, boolean isWritten, String name) {
    long data = Args.addressOrNull(pointer, name);
    long length = Texts.lengthOf(pointer, data);
    SharedText text = Args.BOUNDS.textOf(pointer);
    if (text != null && text.cppType().equals(maker.cppType())) {
      boolean isWhole = data == text.data() && length == text.length();
      if (!isWhole && !isWritten) {
        return maker.make(data, length, 0, text.unit());
      }
      if (!isWhole) {
        assign(pointer, text, data, length);
      }
      text.share(0);
      return text;
    }
    boolean isOwn =
        Wrappers.isOwning(pointer) && Wrappers.owner(pointer).holding() == Owner.Holding.FOREIGN;
    boolean follows =
        isWritten || (text == null && (data == 0 || isOwn && pointer.position() == 0));
    long room = follows && isOwn ? Math.max(0, pointer.capacity() - pointer.position()) : 0;
    SharedText made = maker.make(data, length, room, pointer.sizeof());
    if (follows) {
      follow(pointer, made, isOwn && data != 0, room);
    }
    return made;
  }

  /** A pointer that has a record stays in it, and so in its scope. */
  private static void follow(Pointer pointer, SharedText text, boolean hasRecord, long room) {
    if (hasRecord) {
      Stores stores = Wrappers.owner(pointer).stores();
      Owner share = text.shareOf(stores);
      stores.add(FOLLOWED, Keeping.KEPT, share, Extent.unseen(share), 0);
    } else {
      text.share(0);
      long bytes = text.length() * text.unit();
      Wrappers.own(
          pointer, text.data(), 0, Owner.Holding.FOREIGN, text.deleter(), text.head(), bytes);
    }
    Args.BOUNDS.follow(pointer, text, room);
  }

  private static void assign(Pointer pointer, SharedText text, long data, long length) {
    long room = Wrappers.capacity(pointer);
    text.assign(data, length);
    Args.BOUNDS.follow(pointer, text, room);
  }

  /** Gives a pointer the {@link TextBlockStruct} that a call has changed its text to, if any. */
  static void takeChange(Pointer pointer, long block, Library library) {
    SharedText text = block == 0 ? null : Args.BOUNDS.textOf(pointer);
    if (text == null) {
      library.ownText(pointer, block);
      return;
    }
    try {
      text.assign(block + TextBlockStruct.BYTES, TextBlockStruct.length(block));
      Args.BOUNDS.follow(pointer, text, 0);
    } finally {
      library.free(block);
    }
  }

  /** Has the receiver keep the strings of a call, as {@link Keepers#store} does an object. */
  static void store(
      Library library, Object receiver, Keeping keeping, long place, Scratch scratch) {
    long index = 0;
    for (SharedText text : scratch.sharedTexts()) {
      text.look();
      boolean isLarge = keeping == Keeping.RECENT && text.capacity() * text.unit() > SMALL_BYTES;
      Stores stores = Keepers.storesOf(library, receiver);
      index -= 2;
      stores.add(
          Keepers.place(place, isLarge ? index + 1 : index),
          isLarge ? Keeping.NEWEST : keeping,
          text.shareOf(stores),
          new Extent(text.string(), text.string(), text.string() + 1, null),
          Extents.addressOf(receiver));
    }
  }
}
