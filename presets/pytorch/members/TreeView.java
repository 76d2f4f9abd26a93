class TreeView {
  /** Returns the tree that this views. */
  public TreeRef asTreeRef() {
    return new TreeRef(tree());
  }
}
