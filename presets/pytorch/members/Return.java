class Return {
  /** Views a tree as a return statement, or throws if it is something else. */
  public Return(TreeRef tree) {
    this((Tree) tree);
  }
}
