package org.bytedeco.javacpp;

import java.nio.ByteBuffer;
import org.sunda.internal.ownership.Mutability;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.ownership.SharedText;

/**
 * What a pointer last saw of the C++ string that it stands for. C++ may change that string, and
 * move its characters, in any later call. So each use of the pointer first catches up with it.
 *
 * @param owner the pointer's record, which has a share of the string
 * @param bytes of the characters at {@code data}
 * @param room the bytes that the pointer may use, which are at least so many
 */
record FollowedText(SharedText text, Owner owner, long data, long bytes, long room) {
  /** Points {@code p} at the string, with a capacity of {@code room} if that has so much. */
  static void start(Pointer p, SharedText text, long room) {
    p.position = 0;
    p.inBlock = false;
    p.mutability = Mutability.WRITABLE;
    moveTo(p, text, 0, room);
  }

  private static void moveTo(Pointer p, SharedText text, long offset, long room) {
    long count = Math.max(text.length(), Math.min(room, text.capacity()));
    FollowedText now =
        new FollowedText(
            text, p.owner, text.data(), text.length() * text.unit(), count * text.unit());
    p.followed = now;
    p.address = now.data + Math.min(offset, now.room);
    p.limit = Math.max(0, now.bytes - offset) / Bounds.unitOf(p);
    p.capacity = Math.max(0, now.room - offset) / Bounds.unitOf(p);
    p.reinterpreted = false;
    p.setAtEnd(p.capacity == 0);
  }

  static void catchUp(Pointer p) {
    FollowedText seen = p.followed;
    if (seen != null) {
      seen.compareWithString(p);
    }
  }

  private void compareWithString(Pointer p) {
    long offset = p.address - data;
    if (p.owner != owner || offset < 0 || offset > room || !owner.isLive()) {
      // It has been closed, or pointed at something else.
      p.followed = null;
      return;
    }
    text.look();
    if (text.data() != data
        || text.length() * text.unit() != bytes
        || text.capacity() * text.unit() < room) {
      moveTo(p, text, offset, 0);
    }
  }

  /** Returns the string that {@code p} follows from its first character on, or null. */
  static SharedText wholeOf(Pointer p) {
    catchUp(p);
    FollowedText seen = p.followed;
    return seen != null && p.address == seen.data && p.sizeof() == seen.text.unit()
        ? seen.text
        : null;
  }

  /** Gives the string that {@code p} wholly follows another value. */
  static void assign(Pointer p, long data, long length) {
    FollowedText seen = p.followed;
    seen.text.assign(data, length);
    start(p, seen.text, seen.room / seen.text.unit());
  }

  /** A buffer cannot follow the characters, so it gets a copy. */
  static ByteBuffer copyOf(ByteBuffer over) {
    ByteBuffer copy = ByteBuffer.allocateDirect(over.limit() + Integer.BYTES);
    return copy.put(over).slice(0, over.limit()).asReadOnlyBuffer();
  }
}
