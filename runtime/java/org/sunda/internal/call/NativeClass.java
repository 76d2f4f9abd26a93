package org.sunda.internal.call;

import java.util.ArrayList;
import java.util.List;
import org.sunda.internal.memory.Native;
import org.sunda.internal.ownership.Addresses;
import org.sunda.internal.ownership.Layout;
import org.sunda.internal.ownership.Layouts;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.protocol.AddressMemberRow;
import org.sunda.internal.protocol.BaseDescriptorRow;
import org.sunda.internal.protocol.ClassDescriptorRow;
import org.sunda.internal.protocol.Holdings;
import org.sunda.internal.protocol.Protocol;
import org.sunda.internal.protocol.TableStruct;

/**
 * What the library's table says of a C++ class, in a {@link ClassDescriptorRow} and what follows.
 *
 * <p>For {@code struct Button : Widget, Listener}, it has that {@code Listener} is 16 bytes in. So
 * {@code new Listener(button)} adds 16 to the address, and {@code new Button(listener)} asks {@code
 * dynamic_cast}, or takes 16 away if there is no run-time type information.
 */
public final class NativeClass implements Layout {
  /** What {@link #dynamicCast} gives when there is no run-time type information to go by. */
  static final long UNKNOWN = -1;

  private final Library library;
  private final int slot;
  private final AddressMembers members;
  private volatile Class<?> javaClass;
  // Whether it is more than a C struct, so that only a base or a subclass can be the same object.
  private volatile boolean isDistinct;

  NativeClass(Library library, int slot) {
    this.library = library;
    this.slot = slot;
    int count = (int) cell(ClassDescriptorRow.ADDRESS_MEMBER_COUNT);
    members = new AddressMembers(library, slot + endOfBases(), count);
  }

  static NativeClass of(Class<?> type) {
    if (Layouts.find(type) instanceof NativeClass found && found.javaClass == type) {
      return found;
    }
    // A class literal does not run the initialiser that registers the class.
    return named(type.getName(), type.getClassLoader());
  }

  static NativeClass named(String name, ClassLoader loader) {
    return (NativeClass) Layouts.find(load(name, loader));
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

  void markDistinct() {
    isDistinct = true;
  }

  Class<?> javaClass() {
    return javaClass != null ? javaClass : load(name(), library.loader());
  }

  private long cell(int index) {
    return library.at(slot + index);
  }

  private String name() {
    return Results.cString(cell(ClassDescriptorRow.JAVA_NAME));
  }

  @Override
  public long size() {
    return cell(ClassDescriptorRow.SIZE);
  }

  @Override
  public boolean isPlain() {
    return cell(ClassDescriptorRow.IS_PLAIN) != 0;
  }

  @Override
  public long offsetOf(String member) {
    for (String entry : Results.cString(cell(ClassDescriptorRow.FIELD_OFFSETS)).split(" ")) {
      if (entry.startsWith(member + "=")) {
        return Long.parseLong(entry.substring(member.length() + 1));
      }
    }
    for (int base = firstBase(); base < endOfBases(); base += BaseDescriptorRow.CELLS) {
      long offset = isVirtual(base) ? -1 : baseAt(base).offsetOf(member);
      if (offset >= 0) {
        return offsetAt(base) + offset;
      }
    }
    return -1;
  }

  private static int firstBase() {
    return ClassDescriptorRow.CELLS;
  }

  private int endOfBases() {
    return firstBase() + BaseDescriptorRow.CELLS * (int) cell(ClassDescriptorRow.BASE_COUNT);
  }

  private NativeClass baseAt(int base) {
    return library.classIn(slot + base + BaseDescriptorRow.SLOT);
  }

  private long offsetAt(int base) {
    return cell(base + BaseDescriptorRow.OFFSET);
  }

  private boolean isVirtual(int base) {
    return offsetAt(base) == Protocol.VIRTUAL_BASE;
  }

  List<NativeClass> subclasses() {
    int end =
        endOfBases() + AddressMemberRow.CELLS * (int) cell(ClassDescriptorRow.ADDRESS_MEMBER_COUNT);
    List<NativeClass> found = new ArrayList<>();
    for (int i = 1; i <= cell(end); i++) {
      found.add(library.classAt((int) cell(end + i)));
    }
    if (Library.hasHeirs()) {
      Relatives.addSubclasses(library, name(), found);
    }
    return found;
  }

  AddressMembers members() {
    return members;
  }

  @Override
  public void readPointers(long object, Addresses found) {
    members.readPointers(object, found);
  }

  @Override
  public void readContainers(long object, Addresses found) {
    members.readContainers(object, found);
  }

  @Override
  public boolean hasContainers() {
    return members.hasContainers();
  }

  @Override
  public long holdings() {
    return members.isComplete() ? cell(ClassDescriptorRow.HOLDINGS) : Holdings.HIDDEN;
  }

  @Override
  public boolean mayDelete() {
    return cell(ClassDescriptorRow.MAY_DELETE) != 0;
  }

  @Override
  public boolean isResource() {
    return cell(ClassDescriptorRow.IS_RESOURCE) != 0;
  }

  @Override
  public boolean mayUnlink() {
    return cell(ClassDescriptorRow.MAY_UNLINK) != 0;
  }

  @Override
  public boolean wakesCalls() {
    return cell(ClassDescriptorRow.WAKES_CALLS) != 0;
  }

  @Override
  public long addressOf(Object source) {
    if (!(Layouts.find(source.getClass()) instanceof NativeClass from) || !canCompareWith(from)) {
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

  /** Whether the tables say how the two are related. Two bindings may each have a container. */
  private boolean canCompareWith(NativeClass other) {
    if (other.library == library || !Library.hasHeirs()) {
      return other.library == library;
    }
    if (other.hasBase(this) || hasBase(other)) {
      return true;
    }
    boolean isTwin =
        size() == other.size()
            && javaClass().getSimpleName().equals(other.javaClass().getSimpleName());
    return !isTwin && Relatives.has(library.relatives(), other.library);
  }

  /** C casts between plain structs, and to and from those that it only declares, so Java may. */
  private boolean isUnrelated(Object source, NativeClass from) {
    boolean areDistinct = (isDistinct || from.isDistinct) && size() > 0 && from.size() > 0;
    return (areDistinct || (isMadeByJava(source) && !isPlain() && !from.isPlain()))
        && !hasBase(from)
        && !from.hasBase(this);
  }

  /** A factory's result may be of any subclass, and larger than it is declared. */
  private static boolean isMadeByJava(Object source) {
    return Wrappers.isOwning(source)
        && Wrappers.owner(source).holding() == Owner.Holding.ALONE
        && !Wrappers.owner(source).isInferred();
  }

  private boolean hasBase(NativeClass other) {
    for (int base = firstBase(); base < endOfBases(); base += BaseDescriptorRow.CELLS) {
      if (baseAt(base) == other || baseAt(base).hasBase(other)) {
        return true;
      }
    }
    return false;
  }

  /** Whether Java made the object, and an object of this class at {@code address} would not fit. */
  private boolean isTooSmall(Object source, long address) {
    Owner owner = Wrappers.owner(source);
    if (!isMadeByJava(source)) {
      return false;
    }
    return address < owner.handle() || address + size() > owner.handle() + owner.bytes();
  }

  /** Returns the address of the base {@code target}, or zero if it is none. */
  private long upcast(long address, NativeClass target) {
    if (this == target) {
      return address;
    }
    for (int base = firstBase(); base < endOfBases(); base += BaseDescriptorRow.CELLS) {
      long thunk = cell(base + BaseDescriptorRow.UPCAST);
      if (isVirtual(base) && thunk == 0) {
        continue;
      }
      long inner = isVirtual(base) ? Native.call(thunk, address) : address + offsetAt(base);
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
    for (int base = firstBase(); base < endOfBases(); base += BaseDescriptorRow.CELLS) {
      long inner = isVirtual(base) ? -1 : baseAt(base).offsetOfBase(target);
      if (inner >= 0) {
        return offsetAt(base) + inner;
      }
    }
    return -1;
  }

  /** Returns the address as a {@code target}, zero if the object is none, or {@link #UNKNOWN}. */
  long dynamicCast(long address, NativeClass target) {
    if (cell(ClassDescriptorRow.TYPE_INFO) == 0 || target.cell(ClassDescriptorRow.TYPE_INFO) == 0) {
      return UNKNOWN;
    }
    long from = Native.call(cell(ClassDescriptorRow.TYPE_INFO));
    long to = Native.call(target.cell(ClassDescriptorRow.TYPE_INFO));
    return Native.call(TableStruct.dynamicCast(library.table()), address, from, to);
  }
}
