import demo.Sluggish;
import demo.global.api;

/** Eight threads drop small objects faster than one can free them. */
final class Swarm {
  public static void main(String[] args) throws Exception {
    Threads.run(
        8,
        thread -> {
          for (int i = 0; i < 250_000; i++) new Sluggish();
        });
    Expect.allFreed();
    System.out.println("made " + api.madeCount());
  }
}
