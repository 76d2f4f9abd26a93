class SequentialImpl {
  /** Appends any module that has a method {@code Tensor forward(Tensor)}, such as a Java one. */
  public void push_back(Module module) {
    push_back(JavaForward.of(module));
  }

  /** Appends any module that has a method {@code Tensor forward(Tensor)}, under a name. */
  public void push_back(String name, Module module) {
    push_back(name, JavaForward.of(module));
  }
}
