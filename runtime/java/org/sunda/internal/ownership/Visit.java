package org.sunda.internal.ownership;

/**
 * The mark of a call that is not the usual one: it is nested, on another thread, or through a view.
 * A call through a view is also inside what the view points into.
 *
 * @param counted the record that counts the call, or null if it has no object of its own
 * @param inside the mark on what that record borrows from, or an array of them, or null
 */
record Visit(Owner counted, Object inside) {
  static Visit to(Owner owner) {
    if (!owner.mayBeDead() || !owner.borrows()) {
      owner.mark();
      return new Visit(owner, null);
    }
    Owner[] roots = owner.dependencies.roots();
    if (owner.ownsNothing() && roots.length == 1) {
      return new Visit(null, roots[0].enter());
    }
    Object[] marks = new Object[roots.length];
    owner.mark();
    for (int i = 0; i < roots.length; i++) {
      marks[i] = roots[i].enter();
    }
    return new Visit(owner, marks);
  }

  void end() {
    if (counted != null) {
      counted.unmark();
    }
    if (inside instanceof Object[] marks) {
      for (Object each : marks) {
        Owner.exit(each);
      }
    } else {
      Owner.exit(inside);
    }
  }
}
