import org.bytedeco.javacpp.BytePointer;

class Module {
  /** Makes {@code module} a child of this one, and returns it. */
  public <M extends Module> M register_module(String name, M module) {
    registerSubmodule(name, module);
    return module;
  }

  /** Makes {@code module} a child of this one, and returns it. */
  public <M extends Module> M register_module(BytePointer name, M module) {
    registerSubmodule(name, module);
    return module;
  }
}
