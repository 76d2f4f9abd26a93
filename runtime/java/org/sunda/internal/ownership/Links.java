package org.sunda.internal.ownership;

import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/**
 * An {@link Owner}'s ties to other objects. Most have none, so the {@link Dependencies} that hold
 * them are made on demand.
 *
 * <p>{@code Iterator it = db.NewIterator()} makes a record for {@code it}, which borrows from that
 * of {@code db}. So the iterator keeps the database alive. {@code db.close()} frees the iterator
 * first, and from then on a use of either one throws.
 */
abstract sealed class Links extends Allocation permits Owner {
  Dependencies dependencies;

  Links(
      Owner.Holding holding,
      long deleter,
      long handle,
      Runnable action,
      long bytes,
      Ledger ledger) {
    super(holding, deleter, handle, action, bytes, ledger);
  }

  /** Returns this record's own guard, or null. */
  public Owner.Guard guard() {
    return mayBeDead() && borrows() ? dependencies.guard : null;
  }

  /** Gives a new object's record a guard, which what is made from it does not inherit. */
  public void guard(Owner.Guard guard) {
    dependencies().guard = guard;
    markBorrowing();
  }

  public boolean isLoan() {
    return borrows() && dependencies.isLoan();
  }

  public Stores stores() {
    Dependencies links = dependencies();
    if (links.stores == null) {
      Stores made = new Stores((Owner) this);
      synchronized (links) {
        links.stores = links.stores == null ? made : links.stores;
      }
    }
    return links.stores;
  }

  public Stores storesOrNull() {
    Dependencies links = dependencies;
    return links == null ? null : links.stores;
  }

  Holders holders() {
    Dependencies links = dependencies();
    synchronized (links) {
      links.holders = links.holders == null ? new Holders() : links.holders;
      return links.holders;
    }
  }

  Holders holdersOrNull() {
    Dependencies links = dependenciesOrNull();
    return links == null ? null : links.holders;
  }

  /** Keeps {@code object} reachable, and unfreed by the collector, until this record is freed. */
  public void keep(Object object) {
    if (object != null && object != this && !isClosed()) {
      dependencies().keep(cleanup(), object);
      Reference.reachabilityFence(this);
    }
  }

  /** Like {@link #keep(Object)}, but lets go of what {@code slot} held. Null empties the slot. */
  public void keep(long slot, Object object) {
    if (!isClosed()) {
      dependencies().keep(cleanup(), slot, object);
      Reference.reachabilityFence(this);
    }
  }

  /** Returns what {@code slot} holds, or null. */
  public Object kept(long slot) {
    Dependencies known = dependenciesOrNull();
    return known == null ? null : known.kept(slot);
  }

  /**
   * Keeps {@code root}, and makes this record dead once that is. Closing the root frees this object
   * first, as its destructor may use the root.
   */
  public void borrowFrom(Owner root) {
    if (root == null || hasEnded() || root.dependsOn((Owner) this)) {
      keep(root);
      return;
    }
    dependencies().borrow((Owner) this, root);
    markBorrowing();
  }

  /** Makes this record dead once {@code root} is. Closing the root does not free this object. */
  public void endWith(Owner root) {
    if (!root.dependsOn((Owner) this) && dependencies().addRoot(root)) {
      markBorrowing();
    }
  }

  /** Returns all that {@link #keep} was given and still holds. */
  public List<Object> plainlyKept() {
    Dependencies known = dependenciesOrNull();
    return known == null ? List.of() : known.kept();
  }

  /** Returns that, and what its {@link Stores} have. */
  public List<Object> everythingKept() {
    List<Object> all = new ArrayList<>(plainlyKept());
    if (storesOrNull() != null) {
      stores().stored().forEach(each -> all.add(each.kept()));
    }
    return all;
  }

  /** Whether this record keeps or borrows from anything. */
  public boolean hasDependencies() {
    Stores stores = storesOrNull();
    return !roots().isEmpty() || !plainlyKept().isEmpty() || (stores != null && stores.count() > 0);
  }

  /** Whether this record is no more than what it keeps and borrows from. */
  public boolean isOnlyDependencies() {
    Dependencies known = dependenciesOrNull();
    return ownsNothing() && !hasEnded() && (known == null || known.guard() == null);
  }

  /** Returns the records that this one borrows from. */
  public List<Owner> roots() {
    return borrows() ? List.of(dependencies.roots()) : List.of();
  }

  boolean dependsOn(Owner other) {
    if (this == other) {
      return true;
    }
    for (Owner root : roots()) {
      if (root.dependsOn(other)) {
        return true;
      }
    }
    return false;
  }

  /** Has {@code other} let go of all that it keeps once this object is freed. */
  public void annex(Owner other) {
    dependencies().annex = other;
  }

  /** Returns what a buffer over this memory must refer to, so that a close waits for it. */
  public Object lease() {
    List<Object> leases = new ArrayList<>(List.of(this));
    forEachBehind(each -> leases.add(each.holders().lease(each)));
    return leases;
  }

  /** Visits this record if it has an object, and all that it borrows from. */
  void forEachBehind(Consumer<Owner> visitor) {
    if (!ownsNothing()) {
      visitor.accept((Owner) this);
    }
    for (Owner root : roots()) {
      root.forEachBehind(visitor);
    }
  }

  /** Stops keeping anything, for an object that C++ has freed. */
  public void letGoOfAll() {
    List<Owner> released = new ArrayList<>();
    dropLinks(released);
    Owner.attendAll(released);
  }

  /** Lets go of what C++ may have stored in the object, and of nothing else. */
  public void dropStores() {
    List<Owner> released = new ArrayList<>();
    if (storesOrNull() != null) {
      stores().dropAll(released);
    }
    Owner.attendAll(released);
  }

  /** Call this only after the destructor, which may have used what the object kept. */
  final void dropLinks(Collection<Owner> released) {
    Dependencies links = dependenciesOrNull();
    if (links == null) {
      return;
    }
    links.dropKept();
    List<Owner> waiting = new ArrayList<>();
    if (links.stores != null) {
      links.stores.dropAll(waiting);
    }
    if (links.annex != null) {
      links.annex.dropLinks(waiting);
    }
    released.addAll(waiting);
  }

  final synchronized Dependencies dependencies() {
    if (dependencies == null) {
      dependencies = new Dependencies(null);
    }
    return dependencies;
  }

  synchronized Dependencies dependenciesOrNull() {
    return dependencies;
  }
}
