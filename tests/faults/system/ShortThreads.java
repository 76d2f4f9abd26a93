import demo.global.api;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Has C++'s threads call back and end while Java's start, which takes the same locks of the JVM.
 */
final class ShortThreads {
  private static final Set<Thread> ATTACHED = ConcurrentHashMap.newKeySet();

  public static void main(String[] args) throws InterruptedException {
    Thread[] callers = {
      new Thread(ShortThreads::call), new Thread(ShortThreads::call), new Thread(ShortThreads::call)
    };
    for (Thread caller : callers) caller.start();
    for (Thread caller : callers) {
      while (caller.isAlive()) {
        Thread idle = new Thread();
        idle.start();
        idle.join();
      }
    }
    long alive = ATTACHED.stream().filter(Thread::isAlive).count();
    System.out.println("attached " + ATTACHED.size() + ", still " + alive);
  }

  private static void call() {
    for (int i = 0; i < 200; i++) api.onWorker(() -> ATTACHED.add(Thread.currentThread()));
  }
}
