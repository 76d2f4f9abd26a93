import demo.Slab;

/** Makes each 4 MB object from the one before, and closes none. Arguments: how many, threads. */
final class Churn {
  public static void main(String[] args) throws Exception {
    int threads = Integer.parseInt(args[1]);
    int each = Integer.parseInt(args[0]) / threads;
    Threads.run(
        threads,
        thread -> {
          Slab slab = new Slab(0);
          for (int i = 0; i < each; i++) slab = slab.next();
          Expect.equal(each, slab.value(), "the last value");
        });
    System.out.println("peak " + demo.global.api.peakMegabytes());
  }
}
