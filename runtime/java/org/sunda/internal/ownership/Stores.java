package org.sunda.internal.ownership;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.sunda.internal.platform.Lists;
import org.sunda.internal.protocol.Holdings;

/**
 * The objects whose addresses C++ may have stored in one keeper. It looks into the keeper to learn
 * which it has, and goes by their {@link Keeping} where it cannot see.
 *
 * <p>{@code bus.addListener(l)} adds an entry, and as the call ends {@code l} is seen in the bus's
 * vector. So that function's stores are in sight. After {@code bus.removeListener(l)} the next look
 * misses {@code l}, and drops its entry. A large keeper is looked into less often, so that a call's
 * share of the work stays small.
 */
public final class Stores {
  // The entries and addresses that one call pays for looking at.
  private static final int WORK_PER_CALL = 64;
  // The addresses that a close may read, to have its destructor run on time.
  private static final int WORK_PER_CLOSE = 16_384;
  // Only a loop that makes each object from the one before gives a longer chain of guesses.
  private static final int LONGEST_CHAIN = 64;

  private final Owner owner;
  private final Map<Long, Place> places = new HashMap<>(2);
  private final Map<Long, StoreEntry> byAddress = new HashMap<>(2);
  private final Sight sight;
  private Hold.Keeper keeper;
  private volatile int count;
  private long slots = Long.MIN_VALUE;
  private int chain;
  private long credit;
  private volatile boolean isWaitedFor;
  private volatile boolean isLookWanted;
  // Lasts as long as any share of the keeper does, and is told of all that happens here.
  private Stores mirror;

  Stores(Owner owner) {
    this.owner = owner;
    sight = new Sight(owner);
    Cleanup cleanup = owner.cleanup();
    keeper =
        new Hold.Keeper(
            new WeakReference<>(owner), cleanup, cleanup == null ? () -> false : cleanup::isFreed);
  }

  public Sight sight() {
    return sight;
  }

  Extent extent() {
    return sight.extent();
  }

  public int count() {
    return count;
  }

  /** Returns at least how many are kept that the keeper was not seen to have. */
  public int countUnseen() {
    return count - 2 * sight.lastCount();
  }

  public synchronized boolean hasOnlyBoundedGuesses() {
    return places.values().stream()
        .allMatch(place -> !place.keeping.isKnown && !place.keeping.keepsAll());
  }

  /** Copies every entry, now and later, to the stores of a record that owns nothing. */
  public synchronized void mirrorTo(Owner record, BooleanSupplier isGone) {
    Stores other = record.stores();
    if (mirror == other) {
      return;
    }
    mirror = other;
    other.keeper = new Hold.Keeper(new WeakReference<>(record), null, isGone);
    for (StoreEntry entry : entries()) {
      other.insert(entry.place.like(), entry.kept, entry.extent, false, false);
    }
  }

  /**
   * Keeps an object. The keeper is looked into once no call is inside it.
   *
   * @param site a number for one parameter of one function
   * @param kept an owner record or a lambda; null if C++ was given none
   * @param receiver the address of the part of the keeper that was given it
   */
  public void add(long site, Keeping keeping, Object kept, Extent extent, long receiver) {
    boolean isByReference = keeping == Keeping.MODEL || keeping == Keeping.NEWEST;
    if (kept == owner || (isByReference && !extendsChain(kept))) {
      return;
    }
    // These are either seen or did not happen, so they need no first sighting.
    boolean isCertain =
        (keeping.isKnown && keeping.hasOneDestination && canTell(keeping))
            || (keeping == Keeping.MODEL && sight.holdings() == Holdings.SEALED);
    boolean isInSight =
        isCertain && kept != null && extent.layout() != null && sight.covers(receiver);
    Owner.attendAll(insert(Place.of(site, keeping, receiver), kept, extent, isInSight, false));
    requestLook();
  }

  /** Keeps what another keeper has, since C++ may have copied that one. */
  public void addCopy(long site, Keeping keeping, Stored copied, long receiver) {
    if (copied.kept() != owner) {
      boolean isInSight = sight.holdings() == Holdings.SEALED && sight.covers(receiver);
      Place place = Place.ofCopies(site, keeping, receiver);
      Owner.attendAll(insert(place, copied.kept(), copied.extent(), isInSight, copied.isHeld()));
    }
  }

  /** Call this after {@link #addCopy}. */
  public void requestLook() {
    if (sight.extent() != null) {
      isLookWanted = true;
      owner.requestAttention();
    }
  }

  private boolean extendsChain(Object kept) {
    Stores behind = kept instanceof Owner record ? record.storesOrNull() : null;
    int length = behind == null ? 1 : behind.chain + 1;
    chain = length > LONGEST_CHAIN ? chain : Math.max(chain, length);
    return length <= LONGEST_CHAIN;
  }

  private synchronized List<Owner> insert(
      Place wanted, Object kept, Extent extent, boolean isInSight, boolean isHeldCopy) {
    List<Owner> dropped = new ArrayList<>(0);
    Place place = places.computeIfAbsent(wanted.key, unused -> wanted);
    Keeping keeping = wanted.keeping;
    if (kept != null) {
      place.isInSight |= isInSight;
      StoreEntry entry = entryFor(place, kept, extent);
      // A closed function is refused when C++ calls it, so its close needs no wait.
      entry.isPresumed = keeping.isKnown && extent.address() >= 0;
      boolean awaitsLook = sight.extent() != null && extent.address() >= 0;
      // What a call was given is marked until it ends. What it copies is not.
      boolean wasSure = entry.hold.isInForce && !entry.hold.isUnchecked;
      entry.hold.isUnchecked = awaitsLook && !entry.isPresumed && !isHeldCopy && !wasSure;
      entry.hold.isInForce = entry.isPresumed || awaitsLook;
      entry.hold.isGivenBack = false;
      if (kept instanceof Owner record) {
        record.forEachBehind(each -> each.holders().noteChange());
      }
    }
    // Unless it overwrites, this comes before the call, which may still use what it had.
    int spare = keeping == Keeping.REPLACED ? (kept == null ? -1 : 0) : 1;
    if (sight.extent() == null || (spare < 0 && !place.isInSight)) {
      dropEach(place.oldest(spare), dropped);
    } else if (place.entries.size() - 2L * WORK_PER_CALL
        > sight.lastCount() + (long) keeping.mostUnseen) {
      // A keeper that always has a call inside is never looked into.
      dropEach(place.oldest(WORK_PER_CALL), dropped);
    }
    dropEach(place.sweep(), dropped);
    if (mirror != null) {
      dropped.addAll(mirror.insert(wanted.like(), kept, extent, false, false));
    }
    return dropped;
  }

  private StoreEntry entryFor(Place place, Object kept, Extent extent) {
    StoreEntry first = byAddress.get(extent.address());
    for (StoreEntry entry = first; entry != null; entry = entry.nextAtAddress) {
      // Each view of one object may have a record of its own, which adds nothing to the first.
      boolean isSame =
          entry.kept == kept
              || (kept instanceof Owner view
                  && view.ownsNothing()
                  && entry.record() != null
                  && entry.record().ownsNothing()
                  && entry.record().roots().equals(view.roots()));
      if (entry.place == place && isSame) {
        place.putLast(entry);
        return entry;
      }
    }
    StoreEntry entry = new StoreEntry();
    entry.kept = kept;
    entry.extent = extent;
    entry.place = place;
    entry.hold = new Hold(keeper, extent.address(), place.keeping.isFromConstruction());
    entry.slot = slots++;
    entry.nextAtAddress = first;
    byAddress.put(extent.address(), entry);
    place.putLast(entry);
    place.bytes += entry.bytes();
    count++;
    if (kept instanceof Owner record) {
      record.forEachBehind(each -> each.holders().add(entry.hold, extent));
    }
    if (keeper.cleanup() != null) {
      keeper.cleanup().precede(entry.slot, Dependencies.cleanupsBehind(kept));
    }
    return entry;
  }

  private void dropEach(List<StoreEntry> entries, List<Owner> dropped) {
    for (StoreEntry entry : entries) {
      drop(entry, dropped);
    }
  }

  private void drop(StoreEntry entry, List<Owner> dropped) {
    entry.place.remove(entry);
    entry.place.bytes -= entry.bytes();
    if (entry.place.entries.isEmpty() && !entry.place.isInSight) {
      places.remove(entry.place.key);
    }
    StoreEntry first = byAddress.get(entry.extent.address());
    if (first == entry) {
      byAddress.compute(entry.extent.address(), (key, unused) -> entry.nextAtAddress);
    }
    for (StoreEntry before = first; before != null; before = before.nextAtAddress) {
      if (before.nextAtAddress == entry) {
        before.nextAtAddress = entry.nextAtAddress;
      }
    }
    count--;
    entry.hold.isDropped = true;
    if (keeper.cleanup() != null) {
      keeper.cleanup().precede(entry.slot, List.of());
    }
    entry.noteIfWaiting(dropped);
  }

  /** Whether an address that was in sight, and no longer is, is gone from the keeper. */
  private boolean canTell(Keeping keeping) {
    long holdings = sight.holdings();
    return holdings >= Holdings.WHOLE || (holdings == Holdings.OPEN && keeping.hasOneDestination);
  }

  /** Call this as a call leaves the keeper. Returns whether the next one should call it too. */
  boolean lookFromInside(List<Owner> released) {
    isLookWanted = (isLookWanted || isWaitedFor) && !lookIfDue(released);
    return isLookWanted || isWaitedFor;
  }

  /** Call this as a kept object is closed, which needs none of the program's own locks. */
  void lookFromOutside(Owner closed) {
    Holders holders = owner.holdersOrNull();
    // C++ can change such a keeper in a call that leaves no mark on it.
    boolean hasOtherWaysIn =
        owner.holding() != Owner.Holding.ALONE || (holders != null && !holders.isEmpty());
    if (!owner.owesFree() && !(hasOtherWaysIn && sight.hasContainers())) {
      List<Owner> released = new ArrayList<>();
      if (!lookIfDue(released) && !closed.isQuiet() && sight.lastCount() <= WORK_PER_CLOSE) {
        lookFor(closed, released);
      }
      released.removeIf(each -> each == closed);
      TiedFrees.resume(owner);
      Owner.attendAll(released);
    }
  }

  /** Much quicker than a whole look, since it judges the entries of one object only. */
  private void lookFor(Owner closed, List<Owner> released) {
    Extent object = closed.extent();
    if (object == null || sight.holdings() <= Holdings.LINKED || !owner.tryExclude()) {
      return;
    }
    try {
      if (!owner.isFreed() && !sight.look().reachesOnce(object)) {
        miss(object.address(), released);
      }
    } finally {
      owner.admit();
      if (owner.owesFree()) {
        released.add(owner);
      }
    }
  }

  private synchronized void miss(long address, List<Owner> released) {
    for (StoreEntry entry = byAddress.get(address); entry != null; entry = entry.nextAtAddress) {
      entry.isSeen = false;
      judge(entry, released);
    }
  }

  /** Returns false if a look is still to come. */
  private boolean lookIfDue(List<Owner> released) {
    if (sight.extent() == null || count == 0) {
      return true;
    }
    credit += WORK_PER_CALL;
    if (credit < count + sight.lastCount() || !owner.tryExclude()) {
      return false;
    }
    try {
      if (!owner.isFreed()) {
        review(released);
      }
      return true;
    } finally {
      owner.admit();
      if (owner.owesFree()) {
        released.add(owner);
      }
    }
  }

  private synchronized void review(List<Owner> released) {
    credit = 0;
    isWaitedFor = false;
    Addresses found = sight.look();
    if (sight.holdings() <= Holdings.LINKED) {
      followLinks(found);
    }
    for (Place place : new ArrayList<>(places.values())) {
      for (StoreEntry entry : place.entries) {
        entry.isSeen = found.reaches(entry.extent);
        place.isInSight |= entry.isSeen;
      }
      for (StoreEntry entry : new ArrayList<>(place.entries)) {
        judge(entry, released);
      }
      dropEach(place.oldest(0), released);
    }
  }

  private void judge(StoreEntry entry, List<Owner> released) {
    Place place = entry.place;
    boolean isMissed = !entry.isSeen && place.isInSight && entry.extent.address() >= 0;
    entry.hold.isInForce = entry.isSeen || (entry.isPresumed && !isMissed);
    entry.hold.isUnchecked = false;
    boolean isNeedless = entry.hasEnded() && (!entry.hold.isInForce || !entry.isStillThere());
    if (isNeedless || (isMissed && canTell(place.keeping))) {
      drop(entry, released);
      if (mirror != null) {
        mirror.dropLike(entry, released);
      }
    } else if (entry.hold.isInForce) {
      isWaitedFor |= entry.hasEnded();
    }
  }

  private synchronized void dropLike(StoreEntry other, List<Owner> released) {
    for (StoreEntry entry = byAddress.get(other.extent.address());
        entry != null;
        entry = entry.nextAtAddress) {
      if (entry.kept == other.kept && entry.place.key == other.place.key) {
        drop(entry, released);
      }
    }
  }

  /** The keeper of an intrusive list has only its first node, and each node has the next. */
  private void followLinks(Addresses found) {
    Set<Long> followed = new LinkedHashSet<>();
    ArrayDeque<Long> pending = new ArrayDeque<>();
    for (int i = 0; i < found.count(); i++) {
      pending.add(found.get(i));
    }
    for (Long address = pending.poll(); address != null; address = pending.poll()) {
      StoreEntry entry = byAddress.get(address);
      if (entry == null
          || entry.extent.layout() == null
          || !entry.isUnfreedObject()
          || !followed.add(address)) {
        continue;
      }
      int before = found.count();
      entry.extent.layout().readPointers(address, found);
      for (int i = before; i < found.count(); i++) {
        pending.add(found.get(i));
      }
    }
  }

  /** Has each call look for the keeper's letting go. Returns whether it still has not. */
  boolean makeWait(Hold hold) {
    isWaitedFor = true;
    if (sight.extent() != null) {
      owner.addChores();
    }
    return hold.isInForce && !hold.isDropped;
  }

  /** Notes a call whose name says that it lets go of the object at {@code address}, or of all. */
  public void letGo(long address) {
    List<Owner> released = new ArrayList<>();
    stopPresuming(address, released);
    Owner.attendAll(released);
    requestLook();
  }

  private synchronized void stopPresuming(long address, List<Owner> released) {
    List<StoreEntry> named =
        address == 0 && count <= Place.MOST_WAITING_UNSEEN ? entries() : new ArrayList<>();
    for (StoreEntry entry = byAddress.get(address); entry != null; entry = entry.nextAtAddress) {
      named.add(entry);
    }
    for (StoreEntry entry : named) {
      entry.isPresumed = false;
      entry.hold.isInForce &= entry.isSeen || entry.place.isInSight || entry.hold.isUnchecked;
      entry.noteIfWaiting(released);
    }
    if (mirror != null) {
      mirror.stopPresuming(address, released);
    }
  }

  /** Returns the record of the kept object that a pointer result is, or null. */
  public synchronized Owner recordAt(long address) {
    for (StoreEntry entry = byAddress.get(address); entry != null; entry = entry.nextAtAddress) {
      if (entry.isUnfreedObject()) {
        return (Owner) entry.share();
      }
    }
    for (StoreEntry entry : count <= WORK_PER_CALL ? entries() : List.<StoreEntry>of()) {
      if (entry.extent.contains(address) && entry.isUnfreedObject()) {
        return (Owner) entry.share();
      }
    }
    return null;
  }

  private List<StoreEntry> entries() {
    List<StoreEntry> all = new ArrayList<>(count);
    places.values().forEach(place -> all.addAll(place.entries));
    return all;
  }

  public synchronized List<Stored> stored() {
    return storedOf(entries());
  }

  /**
   * Returns those that another object is seen to point at. Among a few, it also finds what it
   * points into, and the functions, which cannot be seen.
   */
  public synchronized List<Stored> storedIn(Addresses found) {
    List<StoreEntry> matching = new ArrayList<>();
    if (count <= WORK_PER_CALL) {
      matching.addAll(entries());
      matching.removeIf(entry -> entry.extent.address() >= 0 && !found.reaches(entry.extent));
    }
    for (int i = 0; count > WORK_PER_CALL && i < found.count(); i++) {
      StoreEntry entry = byAddress.get(found.get(i));
      if (entry != null) {
        matching.add(entry);
      }
    }
    return storedOf(matching);
  }

  private List<Stored> storedOf(List<StoreEntry> entries) {
    List<Stored> all = new ArrayList<>(entries.size());
    for (StoreEntry entry : entries) {
      if (!entry.hasEnded() || entry.isStillThere()) {
        Place place = entry.place;
        boolean isNewest = place.isNewest(entry);
        boolean isHeld =
            entry.hold.isInForce && (!entry.hold.isUnchecked || sight.mayHave(entry.extent));
        all.add(
            new Stored(entry.share(), entry.extent, place.site, place.keeping, isHeld, isNewest));
      }
    }
    return all;
  }

  /** Drops every entry, as the keeper has gone. */
  synchronized void dropAll(List<Owner> released) {
    for (StoreEntry entry : Lists.reversed(entries())) {
      drop(entry, released);
    }
  }
}
