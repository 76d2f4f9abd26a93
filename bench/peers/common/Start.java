package bench;

/**
 * Makes a process's first call. With an argument, it goes on, and prints the nanoseconds that each
 * call took up to the 10,000th, then up to the 100,000th, then up to the millionth.
 */
public final class Start {
  private Start() {}

  public static void main(String[] args) {
    int made = Adder.add(0, 1);
    for (int end = 10_000; args.length > 0 && end <= 1_000_000; end *= 10) {
      int calls = end - made;
      long start = System.nanoTime();
      for (int i = 0; i < calls; i++) {
        made = Adder.add(made, 1);
      }
      System.out.println((double) (System.nanoTime() - start) / calls);
    }
    System.exit(made == (args.length > 0 ? 1_000_000 : 1) ? 0 : 1);
  }
}
