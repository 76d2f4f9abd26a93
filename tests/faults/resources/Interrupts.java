import demo.Token;
import demo.global.api;
import java.lang.ref.Reference;
import java.util.List;

/** A pool's thread starts Sunda's threads. They take nothing from it, and outlast interrupts. */
final class Interrupts {
  public static void main(String[] args) throws Exception {
    ThreadGroup pool = new ThreadGroup("pool");
    Token[] held = new Token[1];
    Thread first = new Thread(pool, () -> held[0] = new Token());
    first.start();
    first.join();
    while (named("Sunda collector").isEmpty()) Thread.sleep(5);
    System.out.println("in the pool " + pool.activeCount());
    named("Sunda").forEach(Thread::interrupt);
    for (int i = 0; i < 10_000; i++) new Token();
    Figures.collectUntil(() -> api.liveTokens() == 1);
    Reference.reachabilityFence(held);

    held[0].close();
    while (named("Sunda collector").size() + named("Sunda governor").size() > 0) Thread.sleep(20);
    new Token();
    Figures.collectUntil(() -> api.liveTokens() == 0);
    System.out.println("collected");
  }

  private static List<Thread> named(String start) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith(start))
        .toList();
  }
}
