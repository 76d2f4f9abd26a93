package org.sunda.internal.call;

import java.util.List;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.bridge.Failures;
import org.sunda.internal.ownership.Addresses;
import org.sunda.internal.ownership.Extent;
import org.sunda.internal.ownership.Keeping;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.ownership.Stored;
import org.sunda.internal.ownership.Stores;
import org.sunda.internal.protocol.Holdings;

/**
 * Passes what one keeper keeps to another, since C++ copies addresses along with the objects that
 * have them.
 *
 * <p>After {@code options.log(log); server.configure(options); options.close();} the server may
 * have the log's address, so it keeps the log. What the first keeper kept within a bound stays
 * within one, so a loop that copies back and forth gathers nothing.
 */
public final class Copies {
  // Beyond this, a keeper's entries pass to another only if they are seen there.
  private static final int FEW = 64;
  // The sites of what no one function has stored.
  private static final long COPIED = 1;
  private static final long POINTED_AT = 4;

  /** How sure it is that the new keeper has all that the old one has. */
  enum Likeness {
    /** A constructor or an assignment has made it a copy. */
    SAME,
    /** It is a result that was made from the other. */
    DERIVED,
    /** It was only given the other. */
    GUESSED
  }

  private Copies() {}

  /** Returns what {@link #keepForThrown} needs from before the call. */
  public static int failures() {
    return Failures.count();
  }

  /** If the call has thrown an object, that keeps a typed pointer which it may point into. */
  public static void keepForThrown(Object pointer, int failures) {
    if (failures != Failures.count()) {
      ThrownObject.keepPointer(pointer, failures);
    }
  }

  /** Keeps what {@code source} points at, since C++ may have copied it into the receiver. */
  public static void mayCopy(
      Library library, Object receiver, Keeping keeping, long site, Object source) {
    copy(library, receiver, keeping, site, source, Likeness.GUESSED);
  }

  /** The same, where it surely has. */
  static void copied(Library library, Object receiver, Object source) {
    copy(library, receiver, Keeping.GUESSED, COPIED, source, Likeness.SAME);
  }

  private static void copy(
      Library library,
      Object receiver,
      Keeping keeping,
      long site,
      Object source,
      Likeness likeness) {
    Stores from = source == null ? null : Keepers.presentStoresOf(library, source);
    if (from == null || (receiver != null && from == Keepers.presentStoresOf(library, receiver))) {
      return;
    }
    List<Stored> copied = copiedFrom(from, source, keeping);
    if (!copied.isEmpty()) {
      Stores to = Keepers.storesOf(library, receiver);
      addAll(to, copied, site, keeping, likeness, Extents.addressOf(receiver));
    }
  }

  /** Makes a new object keep alive what its original does. Each is a wrapper or a record. */
  static void copyAll(Object copy, Object original, Likeness likeness) {
    Stores from = Lifetimes.recordOf(original).storesOrNull();
    if (from == null || from.count() == 0) {
      return;
    }
    Owner to = Lifetimes.recordOf(copy);
    List<Stored> copied = copiedFrom(from, original, Keeping.GUESSED);
    if (to.ownsNothing()) {
      copied.forEach(each -> to.keep(each.kept()));
    } else {
      Stores stores = Keepers.storesOf(to, copy);
      addAll(stores, copied, COPIED, Keeping.GUESSED, likeness, Extents.addressOf(copy));
    }
  }

  private static List<Stored> copiedFrom(Stores from, Object source, Keeping keeping) {
    Extent extent = source instanceof Pointer ? Extents.of(source) : null;
    if (extent == null || extent.layout() == null || Wrappers.capacity(source) > 1) {
      return from.stored();
    }
    if (extent.layout().holdings() == Holdings.SEALED) {
      return from.storedIn(extent.addresses());
    }
    boolean takesAll = from.count() <= FEW || (keeping.keepsAll() && Wrappers.isOwning(source));
    return takesAll ? from.stored() : from.storedIn(extent.addresses());
  }

  private static void addAll(
      Stores to, List<Stored> copied, long site, Keeping keeping, Likeness likeness, long address) {
    for (Stored each : copied) {
      if (lasts(each, likeness)) {
        to.addCopy(site, keeping, each, address);
      } else if (each.isHeld() || likeness == Likeness.SAME || isNewestMemory(each)) {
        to.addCopy(each.site(), Keeping.RECENT, each, address);
      }
    }
    to.requestLook();
  }

  /** An object would bring along what it keeps, and a loop would make a chain of those. */
  private static boolean isNewestMemory(Stored stored) {
    return stored.isNewest() && stored.extent().layout() == null;
  }

  /** A function that is given an object nearly always copies the text behind it, or drops it. */
  private static boolean lasts(Stored stored, Likeness likeness) {
    if (Lifetimes.leadsToJava(stored.kept())) {
      return true;
    }
    if (likeness != Likeness.GUESSED) {
      return stored.keeping().keepsAll();
    }
    return stored.extent().layout() != null
        && (stored.isHeld() || (stored.keeping().keepsAll() && stored.keeping() != Keeping.MODEL));
  }

  /**
   * Makes a new object keep {@code source}, and what that keeps, if it is seen to point at them.
   */
  public static <T> T look(T result, Object source) {
    if (Wrappers.owner(source) == null || !Wrappers.isOwning(result) || result == source) {
      return result;
    }
    Extent made = Extents.of(result);
    if (made.layout() == null) {
      return result;
    }
    Stores from = Keepers.presentStoresOf(null, source);
    Addresses found = new Addresses();
    made.layout().readPointers(made.address(), found);
    Owner record = Wrappers.owner(result);
    if (found.count() > 0 && found.reachesOnce(Extents.of(source))) {
      Keepers.storesOf(record, result)
          .add(POINTED_AT, Keeping.ORIGIN, Wrappers.owner(source), Extents.of(source), 0);
    }
    if (from != null) {
      made.layout().readContainers(made.address(), found);
      List<Stored> seen = from.storedIn(found);
      if (!seen.isEmpty()) {
        Stores to = Keepers.storesOf(record, result);
        seen.forEach(each -> to.addCopy(POINTED_AT, Keeping.ORIGIN, each, 0));
        to.requestLook();
      }
    }
    return result;
  }
}
