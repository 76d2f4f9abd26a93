package org.sunda.internal.call;

import java.util.ArrayList;
import java.util.List;
import org.sunda.internal.Downcalls;
import org.sunda.internal.Layout;
import org.sunda.internal.Layouts;
import org.sunda.internal.Owner;
import org.sunda.internal.Wrappers;

/**
 * What the library's table says of a C++ class: its size, Java name, field offsets, type_info and
 * whether it is plain data, then its bases, then its Java subclasses.
 */
public final class NativeClass implements Layout {
  /** What {@link #dynamicCast} gives when there is no run-time type information to go by. */
  static final long UNKNOWN = -1;

  private static final int NAME = 1;
  private static final int OFFSETS = 2;
  private static final int TYPE_INFO = 3;
  private static final int IS_PLAIN = 4;
  private static final int BASES = 5;
  // Each base is its slot, its offset or -1 if it is virtual, and the thunk that finds it then.
  private static final int BASE_CELLS = 3;

  private final Library library;
  private final int slot;
  private volatile Class<?> javaClass;

  NativeClass(Library library, int slot) {
    this.library = library;
    this.slot = slot;
  }

  static NativeClass of(Class<?> type) {
    if (Layouts.find(type) instanceof NativeClass found && found.javaClass == type) {
      return found;
    }
    // A class literal does not run the initialiser that registers the class.
    return (NativeClass) Layouts.find(load(type.getName(), type.getClassLoader()));
  }

  private static Class<?> load(String name, ClassLoader loader) {
    try {
      return Class.forName(name, true, loader);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(name + " is missing from its binding's jar", e);
    }
  }

  void attach(Class<?> type) {
    javaClass = type;
  }

  Class<?> javaClass() {
    return javaClass != null ? javaClass : load(name(), library.services().loader());
  }

  private long cell(int index) {
    return library.at(slot + index);
  }

  private String name() {
    return Results.cString(cell(NAME));
  }

  @Override
  public long size() {
    return cell(0);
  }

  @Override
  public boolean isPlain() {
    return cell(IS_PLAIN) != 0;
  }

  @Override
  public long offsetOf(String member) {
    for (String entry : Results.cString(cell(OFFSETS)).split(" ")) {
      if (entry.startsWith(member + "=")) {
        return Long.parseLong(entry.substring(member.length() + 1));
      }
    }
    for (int base = firstBase(); base < endOfBases(); base += BASE_CELLS) {
      long offset = cell(base + 1) < 0 ? -1 : baseAt(base).offsetOf(member);
      if (offset >= 0) {
        return cell(base + 1) + offset;
      }
    }
    return -1;
  }

  private static int firstBase() {
    return BASES + 1;
  }

  private int endOfBases() {
    return firstBase() + BASE_CELLS * (int) cell(BASES);
  }

  private NativeClass baseAt(int index) {
    return library.classAt((int) cell(index));
  }

  List<NativeClass> subclasses() {
    List<NativeClass> found = new ArrayList<>();
    for (int i = 1; i <= cell(endOfBases()); i++) {
      found.add(baseAt(endOfBases() + i));
    }
    return found;
  }

  @Override
  public long addressOf(Object source) {
    if (!(Layouts.find(source.getClass()) instanceof NativeClass from) || from.library != library) {
      return Wrappers.base(source, "the source of the cast");
    }
    long address =
        Wrappers.base(source, "the source of the cast") + Wrappers.position(source) * from.size();
    long base = from.upcast(address, this);
    if (base != 0) {
      return base;
    }
    long cast = from.dynamicCast(address, this);
    if (cast == UNKNOWN) {
      cast = address - Math.max(0, offsetOfBase(from));
      cast = isTooSmall(source, cast) || isUnrelated(source, from) ? 0 : cast;
    }
    if (cast == 0) {
      throw new ClassCastException("This " + from.name() + " is not a " + name());
    }
    return cast;
  }

  /** Whether Java made the object as another class. C casts between plain structs, so Java may. */
  private boolean isUnrelated(Object source, NativeClass from) {
    return Wrappers.isOwning(source)
        && Wrappers.owner(source).holding() == Owner.Holding.ALONE
        && !isPlain()
        && !from.isPlain()
        && !hasBase(from);
  }

  private boolean hasBase(NativeClass other) {
    for (int base = firstBase(); base < endOfBases(); base += BASE_CELLS) {
      if (baseAt(base) == other || baseAt(base).hasBase(other)) {
        return true;
      }
    }
    return false;
  }

  /** Whether Java made the object, and an object of this class at {@code address} would not fit. */
  private boolean isTooSmall(Object source, long address) {
    Owner owner = Wrappers.owner(source);
    if (!Wrappers.isOwning(source) || owner.holding() != Owner.Holding.ALONE) {
      return false;
    }
    return address < owner.handle() || address + size() > owner.handle() + owner.bytes();
  }

  /** Returns the address of the base {@code target}, or zero if it is none. */
  private long upcast(long address, NativeClass target) {
    if (this == target) {
      return address;
    }
    for (int base = firstBase(); base < endOfBases(); base += BASE_CELLS) {
      boolean isVirtual = cell(base + 1) < 0;
      if (isVirtual && cell(base + 2) == 0) {
        continue;
      }
      long inner = isVirtual ? Downcalls.call(cell(base + 2), address) : address + cell(base + 1);
      long found = baseAt(base).upcast(inner, target);
      if (found != 0) {
        return found;
      }
    }
    return 0;
  }

  /** Returns where a non-virtual base is in this class, or -1. */
  private long offsetOfBase(NativeClass target) {
    if (this == target) {
      return 0;
    }
    for (int base = firstBase(); base < endOfBases(); base += BASE_CELLS) {
      long inner = cell(base + 1) < 0 ? -1 : baseAt(base).offsetOfBase(target);
      if (inner >= 0) {
        return cell(base + 1) + inner;
      }
    }
    return -1;
  }

  /** Returns the address as a {@code target}, zero if the object is none, or {@link #UNKNOWN}. */
  long dynamicCast(long address, NativeClass target) {
    if (cell(TYPE_INFO) == 0 || target.cell(TYPE_INFO) == 0) {
      return UNKNOWN;
    }
    long from = Downcalls.call(cell(TYPE_INFO));
    long to = Downcalls.call(target.cell(TYPE_INFO));
    return Downcalls.call(library.services().dynamicCast(), address, from, to);
  }
}
