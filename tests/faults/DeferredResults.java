import demo.Hub;

/** Calls that return 4 MB, and then throw what a callback left. */
final class DeferredResults {
  public static void main(String[] args) throws Exception {
    Hub hub = new Hub();
    hub.setPlain(
        value -> {
          throw new IllegalStateException();
        });
    for (int i = 0; i < 50; i++) {
      Expect.thrown(IllegalStateException.class, () -> hub.slabOf(1));
      Expect.thrown(IllegalStateException.class, () -> hub.textOf(1));
    }
    Expect.allFreed();
    support.Checks.collect();
    org.bytedeco.javacpp.Pointer.trimMemory();
    System.out.println("resident " + demo.global.api.privateMegabytes());
  }
}
