import demo.global.api;

/** Calls the pointer of a collected lambda, after so many others that its block is retired. */
final class StalePointer {
  public static void main(String[] args) {
    int first = args.length;
    long stale = api.addressOf(value -> value + first);
    for (int i = 0; i < 100_000; i++) {
      int offset = i;
      if (i % 20_000 == 1000) System.gc();
      if (api.applyTo(1, value -> value + offset) != 1 + i) throw new AssertionError(i);
    }
    try {
      System.out.println("reached " + api.applyAt(stale, 1));
    } catch (IllegalStateException e) {
      System.out.println(e.getMessage().replaceAll(".* that (.*), and .*", "$1"));
    }
  }
}
