package org.bytedeco.pytorch;

import org.bytedeco.javacpp.Pointer;

/** A {@link Tree}, under the name that releases before 2.4 gave a pointer to one. */
public class TreeRef extends Tree {
  /** Pointer cast constructor: the same tree, as this class. */
  public TreeRef(Pointer p) {
    super(p);
  }

  /** Returns the tree that this points to, which is itself. */
  public Tree get() {
    return this;
  }

  /** Returns the tree that this points to, which is itself. */
  public Tree access() {
    return this;
  }
}
