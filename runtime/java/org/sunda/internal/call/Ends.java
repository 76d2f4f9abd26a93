package org.sunda.internal.call;

import java.util.NoSuchElementException;
import org.sunda.internal.ownership.Owner;

/**
 * Refuses a library's own iterator at its end. It remembers the range that it came from, and is
 * compared with that one's {@code end()} before it is read or advanced.
 */
public final class Ends {
  /** What an iterator keeps, and so hands on to its copies and to {@code it + 1}. */
  private record End(Class<?> type, Library library, int slot, long range, Owner record) {
    boolean isAt(long iterator) {
      Object mark = record == null ? null : record.enter();
      try {
        return (record == null || record.isLive())
            && (byte) library.call(slot, iterator, range) == 0;
      } finally {
        Owner.exit(mark);
      }
    }
  }

  private Ends() {}

  /** The thunk in {@code slot} says whether the iterator differs from the end. It may be zero. */
  public static <T> T note(T iterator, Object range, Class<?> type, Library library, int slot) {
    if (library.at(slot) != 0 && Wrappers.isOwning(iterator) && Views.isUsable(range)) {
      long address = Args.address(range, type, "the range");
      Owner record = Wrappers.owner(iterator);
      End end = new End(iterator.getClass(), library, slot, address, Wrappers.owner(range));
      // A loop such as `it = list.erase(it)` has handed it on already.
      if (!record.plainlyKept().contains(end)) {
        record.keep(end);
      }
    }
    return iterator;
  }

  public static void refuse(Object iterator) {
    if (!Wrappers.isOwning(iterator)) {
      return;
    }
    End only = null;
    for (Object kept : Wrappers.owner(iterator).plainlyKept()) {
      if (kept instanceof End end && end.type == iterator.getClass()) {
        // One that was assigned another may be in either range.
        if (only != null && only.range != end.range) {
          return;
        }
        only = end;
      }
    }
    if (only != null && only.isAt(Args.address(iterator, "this"))) {
      throw new NoSuchElementException("The iterator is at the end");
    }
  }
}
