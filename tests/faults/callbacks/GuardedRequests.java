import demo.Guard;
import demo.global.api;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import support.Virtual;

/** Virtual threads wait for one lock, half of them inside a guard. */
final class GuardedRequests {
  private static final ReentrantLock LOG = new ReentrantLock();

  public static void main(String[] args) throws InterruptedException {
    AtomicInteger right = new AtomicInteger();
    ExecutorService pool = Virtual.executor();
    for (int request = 0; request < 800; request++) {
      boolean isGuarded = request % 2 == 0;
      pool.execute(() -> right.addAndGet(serve(isGuarded) == isGuarded ? 1 : 0));
    }
    pool.shutdown();
    pool.awaitTermination(2, TimeUnit.MINUTES);
    System.out.println("right " + right);
  }

  private static boolean serve(boolean isGuarded) {
    try (Guard ignored = isGuarded ? new Guard() : null) {
      LOG.lock();
      try {
        LockSupport.parkNanos(100_000);
      } finally {
        LOG.unlock();
      }
      return api.isQuiet();
    }
  }
}
