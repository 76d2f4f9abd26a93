package org.sunda.internal.call;

import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.ownership.DeadObjectException;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.protocol.WalkThunksRow;

/** Java iterators over C++ ranges. */
public final class Ranges {
  /** Makes an element from its word. A view takes {@code source} as its root. */
  public interface Reader<T> {
    T read(long word, Object source);
  }

  private abstract static class Pass<T> implements Iterator<T> {
    abstract T take();

    @Override
    public final T next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return take();
    }
  }

  private Ranges() {}

  public static <T> Iterator<T> byIndex(LongSupplier size, LongFunction<T> get) {
    return new Pass<>() {
      private long index;

      @Override
      public boolean hasNext() {
        return index < size.getAsLong();
      }

      @Override
      T take() {
        return get.apply(index++);
      }
    };
  }

  /** Steps past an element before it returns it, so that the loop's body may erase that one. */
  public static <C extends Pointer, T> Iterator<T> byCursor(
      C cursor, Consumer<C> increment, Function<C, T> get) {
    return new Pass<>() {
      private boolean isDone;

      @Override
      public boolean hasNext() {
        if (!isDone && Elements.isAtEnd(cursor)) {
          isDone = true;
          cursor.close();
        }
        return !isDone;
      }

      @Override
      T take() {
        T element = get.apply(cursor);
        increment.accept(cursor);
        return element;
      }
    };
  }

  /**
   * Drives a new {@code sunda::Walk}, which lasts as long as this iterator or a view that it gave.
   *
   * @param slot its {@link WalkThunksRow}
   */
  public static <T> Iterator<T> byWalk(
      Library library, Object range, long walk, int slot, Reader<T> reader) {
    return pass(library, range, walk, slot, recordOf(library, range, walk, slot), reader);
  }

  /** Like {@link #byWalk}, but it throws once C++ has invalidated the walk's iterators. */
  public static <T> Iterator<T> byWatchedWalk(
      Library library,
      Object range,
      long walk,
      int slot,
      Class<?> type,
      int shape,
      int positions,
      Reader<T> reader) {
    Owner record = recordOf(library, range, walk, slot);
    long object = Args.address(range, type, "the range");
    Watch.Origin origin =
        new Watch.Origin(Shape.of(type, library, shape), object, Wrappers.owner(range));
    Views.follow(record, walk, library.at(positions), origin);
    return pass(library, range, walk, slot, record, reader);
  }

  /**
   * Notes an object whose memory a new view of {@code <ranges>} may point into. The view ends with
   * any of that which it points at already, as a lambda's captures may.
   */
  public static <T> T over(T view, Object source, Class<?> type, Library library, int slot) {
    if (!Wrappers.isOwning(view) || !Views.isUsable(view) || !Views.isUsable(source)) {
      return view;
    }
    long object = Args.address(source, type, "the source");
    Watch.Origin origin =
        new Watch.Origin(Shape.of(type, library, slot), object, Wrappers.owner(source));
    Owner record = Wrappers.owner(view);
    record.keep(origin);
    if (origin.record() != null) {
      record.borrowFrom(origin.record());
    }
    long start = Wrappers.base(view, "the result");
    for (long i = 0; i < Views.sizeOf(view) / Long.BYTES; i++) {
      long word = Memory.getLong(start + i * Long.BYTES);
      if (!WalkWatch.isNumber(word)) {
        List<Site> sites = new SiteSearch(word, 1, Site.Use.POSITION).in(origin.shape(), object);
        Watch watch = Watch.ofView(origin, sites, word, 1, Site.Use.POSITION);
        if (watch != null) {
          record.borrowFrom(Owner.guarded(origin.record(), watch));
        }
      }
    }
    return view;
  }

  /**
   * Like {@link #byWalk}, for a view of {@code <ranges>}. The walk and its elements have a {@link
   * WalkWatch}, with the thunk {@code test}.
   */
  public static <T> Iterator<T> byViewWalk(
      Library library, Object range, long walk, int slot, int test, Reader<T> reader) {
    Owner record = recordOf(library, range, walk, slot);
    List<Watch.Origin> origins = new ArrayList<>();
    Owner view = Wrappers.owner(range);
    for (Object kept : view == null ? List.of() : view.plainlyKept()) {
      if (kept instanceof Watch.Origin origin) {
        origins.add(origin);
      }
    }
    record.guard(new WalkWatch(library.at(test), walk, origins));
    return pass(library, range, walk, slot, record, reader);
  }

  private static Owner recordOf(Library library, Object range, long walk, int slot) {
    long destroy = library.at(slot + WalkThunksRow.DESTROY);
    Owner record =
        Owner.create("walk over a range", Owner.Holding.ALONE, destroy, walk, null, 0, false);
    record.borrowFrom(Wrappers.owner(range));
    return record;
  }

  private static <T> Iterator<T> pass(
      Library library, Object range, long walk, int slot, Owner record, Reader<T> reader) {
    return new Pass<>() {
      private boolean isAtElement;
      private boolean isDone;

      @Override
      public boolean hasNext() {
        if (!isAtElement && !isDone) {
          requireValid();
          // If the step throws, the C++ iterator may be anywhere.
          isDone = true;
          isAtElement = (byte) call(slot + WalkThunksRow.STEP) != 0;
          isDone = !isAtElement;
        }
        return isAtElement;
      }

      @Override
      T take() {
        isAtElement = false;
        return reader.read(call(slot + WalkThunksRow.READ), record);
      }

      private void requireValid() {
        Args.address(range, "the range");
        if (!record.isLive()) {
          throw new DeadObjectException("the iterator " + record.whyDead());
        }
      }

      private long call(int thunk) {
        Object mark = record.enter();
        try {
          requireValid();
          long word = library.call(thunk, walk);
          if (thunk == slot + WalkThunksRow.STEP && record.guard() instanceof WalkWatch watch) {
            watch.follow();
          }
          return word;
        } finally {
          Owner.exit(mark);
        }
      }
    };
  }

  /** Unlike {@code Map.entry}, it takes null pointers. */
  public static <K, V> Map.Entry<K, V> entry(K key, V value) {
    return new AbstractMap.SimpleImmutableEntry<>(key, value);
  }

  /** Whether a wrapper's elements can be read. */
  public static boolean isUsable(Object container) {
    Owner owner = Wrappers.owner(container);
    return !((Pointer) container).isNull() && (owner == null || owner.isLive());
  }

  /** Lists the elements as Java's collections do. */
  public static String text(Iterable<?> elements, String open, String close) {
    StringJoiner text = new StringJoiner(", ", open, close);
    for (Object element : elements) {
      text.add(
          element instanceof Map.Entry<?, ?> e
              ? text(e.getKey()) + "=" + text(e.getValue())
              : text(element));
    }
    return text.toString();
  }

  /** An element that owns its bytes is the copy of a string. */
  private static String text(Object element) {
    return element instanceof BytePointer string && Wrappers.isOwning(string)
        ? string.getString()
        : "" + element;
  }
}
