package org.sunda.internal.call;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.sunda.internal.memory.Native;
import org.sunda.internal.ownership.Layout;
import org.sunda.internal.ownership.Layouts;
import org.sunda.internal.ownership.Owner;

/**
 * Ends the views of what an optional, variant, pair or tuple holds, once that is replaced. It goes
 * by address, since a field's getter makes a new wrapper each time.
 */
public final class Contents {
  private static final String GONE =
      "points at a value that has been reset or replaced. Get it again";
  private static final Map<Place, Entry> VIEWED = new ConcurrentHashMap<>();
  private static final ReferenceQueue<Value> UNVIEWED = new ReferenceQueue<>();

  /** The layout tells an optional from one that it holds at the same address. */
  private record Place(long address, Layout layout, int index) {}

  /** Stands for one value in a place. Only its views refer to it. */
  private static final class Value implements Owner.Guard {
    private volatile boolean isReplaced;

    @Override
    public String whyInvalid() {
      return isReplaced ? GONE : null;
    }
  }

  /** Also asks C++, which can empty a place without Java's knowing. */
  private record Present(Value value, long test, long address) implements Owner.Guard {
    @Override
    public String whyInvalid() {
      return value.isReplaced || Native.call(test, address) == 0 ? GONE : null;
    }
  }

  private static final class Entry extends WeakReference<Value> {
    private final Place place;

    Entry(Value value, Place place) {
      super(value, UNVIEWED);
      this.place = place;
    }
  }

  private Contents() {}

  /** Returns the source for a view of what {@code holder} has in that place now. */
  public static Owner of(Object holder, int index) {
    return Owner.guarded(Views.unwatched(holder), valueIn(placeOf(holder, index)));
  }

  /** Like {@link #of}, for a value that is there while the thunk {@code test} says so. */
  public static Owner whilePresent(Object holder, int index, Library library, int test) {
    Place place = placeOf(holder, index);
    Present guard = new Present(valueIn(place), library.at(test), place.address());
    return Owner.guarded(Wrappers.owner(holder), guard);
  }

  public static void replaced(Object holder, int index) {
    Entry entry = VIEWED.isEmpty() ? null : VIEWED.remove(placeOf(holder, index));
    Value value = entry == null ? null : entry.get();
    if (value != null) {
      value.isReplaced = true;
    }
  }

  private static Place placeOf(Object holder, int index) {
    return new Place(Args.address(holder, "this"), Layouts.find(holder.getClass()), index);
  }

  private static Value valueIn(Place place) {
    for (Reference<?> gone = UNVIEWED.poll(); gone != null; gone = UNVIEWED.poll()) {
      VIEWED.remove(((Entry) gone).place, gone);
    }
    while (true) {
      Entry entry = VIEWED.get(place);
      Value value = entry == null ? null : entry.get();
      if (value != null) {
        return value;
      }
      value = new Value();
      Entry fresh = new Entry(value, place);
      if (entry == null
          ? VIEWED.putIfAbsent(place, fresh) == null
          : VIEWED.replace(place, entry, fresh)) {
        return value;
      }
    }
  }
}
