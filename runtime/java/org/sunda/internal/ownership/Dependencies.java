package org.sunda.internal.ownership;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What an {@link Owner} keeps and borrows from. Only the owner refers to this, so cycles of keeps
 * are collectable. Each link is mirrored between cleanups, to order the frees.
 */
final class Dependencies {
  private static final Owner[] NO_ROOTS = {};

  Owner.Guard guard;
  private volatile Owner[] roots = NO_ROOTS;
  private Set<Object> kept;
  private Map<Long, Object> slots;
  volatile Stores stores;
  volatile Holders holders;
  // Closed along with the owner.
  Owner annex;

  Dependencies(Owner.Guard guard) {
    this.guard = guard;
  }

  boolean isLoan() {
    return guard instanceof Owner.Loan;
  }

  String whyDead() {
    for (Owner root : roots) {
      if (!root.isLive()) {
        return root.hasEnded() ? "depends on an object that " + root.whyDead() : root.whyDead();
      }
    }
    return guard == null ? null : guard.whyInvalid();
  }

  /** The caller must not change the array. */
  Owner[] roots() {
    return roots;
  }

  /** Returns whether it is new. */
  synchronized boolean addRoot(Owner root) {
    for (Owner known : roots) {
      if (known == root) {
        return false;
      }
    }
    Owner[] more = Arrays.copyOf(roots, roots.length + 1);
    more[roots.length] = root;
    roots = more;
    return true;
  }

  void borrow(Owner owner, Owner root) {
    Cleanup borrower = addRoot(root) ? owner.cleanup() : null;
    if (borrower != null) {
      borrower.precede(cleanupsBehind(root));
      lend(root, borrower, owner);
    }
  }

  private static void lend(Owner root, Cleanup borrower, Owner owner) {
    Cleanup lender = root.cleanup();
    if (lender != null) {
      borrower.borrowFrom(lender, owner);
    } else {
      for (Owner behind : root.roots()) {
        lend(behind, borrower, owner);
      }
    }
  }

  void keep(Cleanup keeper, Object object) {
    synchronized (this) {
      if (kept == null) {
        kept = identitySet();
      }
      if (!kept.add(object)) {
        return;
      }
    }
    if (keeper != null) {
      keeper.precede(cleanupsBehind(object));
    }
  }

  void keep(Cleanup keeper, long slot, Object object) {
    List<Cleanup> later = keeper == null ? null : cleanupsBehind(object);
    synchronized (this) {
      if (slots == null) {
        slots = new HashMap<>();
      }
      if (keeper != null) {
        keeper.precede(slot, later);
      }
      if (object == null) {
        slots.remove(slot);
      } else {
        slots.put(slot, object);
      }
    }
  }

  synchronized Object kept(long slot) {
    return slots == null ? null : slots.get(slot);
  }

  synchronized List<Object> kept() {
    List<Object> all = kept == null ? new ArrayList<>() : new ArrayList<>(kept);
    if (slots != null) {
      all.addAll(slots.values());
    }
    return all;
  }

  Owner.Guard guard() {
    return guard;
  }

  synchronized void dropKept() {
    kept = null;
    slots = null;
    roots = NO_ROOTS;
  }

  /** Returns the nearest cleanups that {@code start} reaches, through records that have none. */
  static List<Cleanup> cleanupsBehind(Object start) {
    Owner first = ownerOf(start);
    if (first == null) {
      return List.of();
    }
    Cleanup direct = first.cleanup();
    if (direct != null) {
      return List.of(direct.keptAs(first));
    }
    List<Cleanup> found = new ArrayList<>();
    Set<Object> seen = identitySet();
    ArrayDeque<Object> pending = new ArrayDeque<>();
    pending.add(first);
    while (!pending.isEmpty()) {
      Owner owner = ownerOf(pending.remove());
      if (owner == null || !seen.add(owner)) {
        continue;
      }
      Cleanup cleanup = owner.cleanup();
      Dependencies links = owner.dependenciesOrNull();
      if (cleanup != null) {
        found.add(cleanup.keptAs(owner));
      } else if (links != null) {
        links.addTargetsTo(pending);
      }
    }
    return found;
  }

  private synchronized void addTargetsTo(ArrayDeque<Object> targets) {
    Collections.addAll(targets, roots);
    if (kept != null) {
      targets.addAll(kept);
    }
    if (slots != null) {
      targets.addAll(slots.values());
    }
  }

  private static Owner ownerOf(Object object) {
    if (object instanceof Owner owner) {
      return owner;
    }
    PointerAccess access = PointerAccess.installed();
    return access == null ? null : access.owner(object);
  }

  private static Set<Object> identitySet() {
    return Collections.newSetFromMap(new IdentityHashMap<>(2));
  }
}
