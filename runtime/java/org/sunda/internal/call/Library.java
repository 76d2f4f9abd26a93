package org.sunda.internal.call;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.bridge.Calls;
import org.sunda.internal.bridge.NativeLibraries;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;
import org.sunda.internal.ownership.Destructors;
import org.sunda.internal.ownership.Layouts;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.ownership.Owner.Holding;
import org.sunda.internal.protocol.FailureStruct;
import org.sunda.internal.protocol.Nature;
import org.sunda.internal.protocol.OwnedTypeRow;
import org.sunda.internal.protocol.TableStruct;
import org.sunda.internal.protocol.TextBlockStruct;
import org.sunda.internal.protocol.TextStruct;

/**
 * One binding's native library, as its generated classes use it. They hold indices into {@code
 * cells}, the library's table. It is a record so that the JIT may treat its fields as constants.
 *
 * @param table the address of its {@link TableStruct}
 * @param anchor the generated class that has loaded it
 * @param statics keeps what C++ has stored with no receiver
 * @param exceptions reads those that it catches. It is empty until there is one.
 */
public record Library(
    long[] cells,
    String tiers,
    long table,
    Class<?> anchor,
    NativeClass[] classes,
    Statics statics,
    AtomicReference<NativeExceptions> exceptions)
    implements Calls {
  /** By their tables' {@code runtime}. A destructor's failure says only that of its library. */
  private static final Map<Long, WeakReference<Library>> LOADED = new ConcurrentHashMap<>();

  // Spares other programs that class. It is set before any object that it matters for is freed.
  private static boolean hasAdoptions;

  // The same for Relatives.
  private static volatile boolean hasHeirs;

  /**
   * Unpacks and loads the library beside {@code anchor}.
   *
   * @param name such as {@code sunda_api}, without what a platform adds to it
   * @param version of what the generated code expects from this runtime
   * @param platforms those that it was built for
   */
  public static Library load(
      Class<?> anchor, String name, int version, long fingerprint, String... platforms) {
    long table = NativeLibraries.open(anchor, name, version, fingerprint, platforms, Map.of());
    return of(anchor, table, new Statics());
  }

  /** The same for a binding that builds on others, which it loads first. */
  public static Library loadHeir(
      Class<?> anchor, String name, int version, long fingerprint, String... platforms) {
    Map<String, Library> ancestors = Ancestors.load(anchor);
    Map<String, Long> tables = new HashMap<>();
    ancestors.forEach((identity, ancestor) -> tables.put(identity, ancestor.table));
    long table = NativeLibraries.open(anchor, name, version, fingerprint, platforms, tables);
    // One binding's function may free what the other's has stored in.
    Library library = of(anchor, table, ancestors.values().iterator().next().statics);
    hasHeirs = true;
    Relatives.add(library, ancestors.values());
    Ancestors.warnOfTwoCopies(library, library.relatives());
    return library;
  }

  private static Library of(Class<?> anchor, long table, Statics statics) {
    Destructors.throwFailuresWith(new Thrower());
    long[] cells = new long[(int) TableStruct.size(table)];
    Memory.read(TableStruct.cells(table), cells, 0, cells.length);
    String tiers = Memory.getString(TableStruct.tiers(table), cells.length);
    NativeClass[] classes = new NativeClass[cells.length];
    Library library =
        new Library(cells, tiers, table, anchor, classes, statics, new AtomicReference<>());
    LOADED.put(TableStruct.runtime(table), new WeakReference<>(library));
    return library;
  }

  /** A jar from before there were several platforms calls this, and is told to be built again. */
  public static Library load(Class<?> anchor, String file, int version, long fingerprint) {
    return load(anchor, file, version, fingerprint, new String[0]);
  }

  /** Turns the word of any library's deleter into its exception. */
  private record Thrower(long[] cells, String tiers) implements Calls, LongConsumer {
    Thrower() {
      this(null, null);
    }

    @Override
    public void accept(long word) {
      checked(word);
    }

    @Override
    public Throwable nativeException(long failure) {
      // The collector may run a destructor after its binding's classes have gone.
      Library library = LOADED.get(FailureStruct.library(failure)).get();
      return library != null
          ? library.nativeException(failure)
          : NativeExceptions.withoutClasses(failure, this);
    }
  }

  @Override
  public Throwable nativeException(long failure) {
    return NativeExceptions.of(this).read(failure);
  }

  /** Returns that of its generated classes. */
  public ClassLoader loader() {
    return anchor.getClassLoader();
  }

  /** Does nothing more than reaching this object has done already. */
  public void ensureLoaded() {}

  /** Returns a size or an offset. */
  public long at(int slot) {
    return cells[slot];
  }

  private long deleterAt(int slot) {
    return cells[slot + OwnedTypeRow.DELETER];
  }

  private long sizeAt(int slot) {
    return cells[slot + OwnedTypeRow.SIZE];
  }

  /** Frees a block that the library has allocated. */
  void free(long block) {
    Native.call(TableStruct.freeBlock(table), block);
  }

  public void register(Class<?> type, int slot) {
    NativeClass described = classAt(slot);
    described.attach(type);
    Layouts.register(type, described);
  }

  /** The same for a class that cannot be cast to or from an unrelated one. */
  public void registerDistinct(Class<?> type, int slot) {
    classAt(slot).markDistinct();
    register(type, slot);
  }

  /** Gives the slot that lists the classes which C++ may throw. */
  public void registerThrowables(int slot) {
    NativeExceptions.of(this).register(slot);
  }

  /** Gives the slot that lists the classes which extend those of an inherited binding. */
  public void registerSubclasses(int slot) {
    Relatives.registerSubclasses(this, slot);
  }

  /** Returns itself, and the bindings that it is related to by inheriting, latest first. */
  List<Library> relatives() {
    return hasHeirs ? Relatives.of(this) : List.of(this);
  }

  static boolean hasHeirs() {
    return hasHeirs;
  }

  /** Returns the class that a cell gives: by its slot, or if it is inherited by its Java name. */
  NativeClass classIn(int cell) {
    if (cells[cell] < cells.length) {
      return classAt((int) cells[cell]);
    }
    synchronized (classes) {
      if (classes[cell] != null) {
        return classes[cell];
      }
    }
    NativeClass inherited = NativeClass.named(Results.cString(cells[cell]), loader());
    synchronized (classes) {
      classes[cell] = inherited;
    }
    return inherited;
  }

  NativeClass classAt(int slot) {
    synchronized (classes) {
      if (classes[slot] == null) {
        classes[slot] = new NativeClass(this, slot);
      }
      return classes[slot];
    }
  }

  /**
   * Makes {@code wrapper} own a new object, and returns it; or null for a null address.
   *
   * @param slot its {@link OwnedTypeRow}
   */
  public <T> T own(T wrapper, long address, int slot) {
    if (address == 0) {
      return null;
    }
    if (Wrappers.owner(wrapper) != null) {
      JavaSubclass.reclaim(wrapper);
      return wrapper;
    }
    long adjusted = Results.addressFor(wrapper, address);
    long nature = cells[slot + OwnedTypeRow.NATURE];
    Holding holding =
        nature == Nature.INERT
            ? Holding.INERT
            : nature == Nature.QUIET ? Holding.QUIET : Holding.ALONE;
    Owner owner =
        Wrappers.own(wrapper, adjusted, 1, holding, deleterAt(slot), address, sizeAt(slot));
    if (nature == Nature.THREAD_BOUND) {
      owner.bindToThread();
    }
    MovedLenders.passBorrowersTo(owner, address);
    if (hasAdoptions) {
      Adoptions.noteNewObjectAt(address);
    }
    return wrapper;
  }

  static void noteAdoption() {
    hasAdoptions = true;
  }

  /** Returns a record, in no scope, that frees the object as {@code slot} says. */
  Owner recordOf(String kind, long address, int slot) {
    return Owner.create(kind, Holding.ALONE, deleterAt(slot), address, null, sizeAt(slot), false);
  }

  public void ownArray(Object wrapper, long size, int allocator, int slot) {
    long each = sizeAt(slot);
    if (size < 0) {
      throw new IllegalArgumentException("size is negative: " + size);
    }
    if (!Elements.fitsInMemory(size, each)) {
      throw new OutOfMemoryError("size is too large: " + size);
    }
    long address = call(allocator, size);
    Wrappers.own(wrapper, address, size, Holding.ARRAY, deleterAt(slot), address, size * each);
  }

  public <T> T ownMalloced(T wrapper, long address) {
    if (address == 0) {
      return null;
    }
    Wrappers.own(wrapper, address, 0, Holding.FOREIGN, TableStruct.freeBlock(table), address, 0);
    return wrapper;
  }

  /**
   * Returns what a result that came from a handle depends on: a copy of the handle that only the
   * collector frees, unless the result is in the handle's own bytes.
   */
  public Object pin(Object handle, long self, long result, int copier, int slot) {
    long size = sizeAt(slot);
    if (result == 0 || (result >= self && result < self + size)) {
      return handle;
    }
    Owner copy = recordOf(handle.getClass().getName(), call(copier, self), slot);
    Lifetimes.inheritKept(copy, handle);
    return copy;
  }

  /** Makes {@code wrapper} own a {@link TextBlockStruct}. */
  public <T extends Pointer> T ownText(T wrapper, long block) {
    if (block == 0) {
      return null;
    }
    long length = TextBlockStruct.length(block);
    long bytes = length * wrapper.sizeof();
    Wrappers.own(
        wrapper,
        block + TextBlockStruct.BYTES,
        length,
        Holding.FOREIGN,
        TableStruct.freeBlock(table),
        block,
        bytes);
    return wrapper;
  }

  /** Decodes and frees a {@link TextBlockStruct}. */
  public String takeString(long block) {
    try {
      return block == 0
          ? null
          : Memory.getString(block + TextBlockStruct.BYTES, TextBlockStruct.length(block));
    } finally {
      free(block);
    }
  }

  public String takeCString(long address) {
    try {
      return Results.cString(address);
    } finally {
      free(address);
    }
  }

  /** Points {@code wrapper} at the characters of a {@code sunda::TextLoan}. */
  public <T> T borrowText(T wrapper, long loan) {
    return loan == 0
        ? null
        : Results.view(wrapper, TextStruct.data(loan), TextStruct.length(loan), null);
  }

  /** Assigns what {@code wrapper} now holds to the C++ string, and ends the loan. */
  public void returnText(Pointer wrapper, long loan) {
    if (loan != 0) {
      long data = Args.addressOrNull(wrapper, "the string");
      checked(Native.call(TextStruct.change(loan), loan, data, Texts.lengthOf(wrapper, data)));
      finish();
      Reference.reachabilityFence(wrapper);
      Wrappers.view(wrapper, 0, 0, null);
    }
  }
}
