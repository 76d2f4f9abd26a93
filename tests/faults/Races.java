import demo.Counted;
import demo.Gauge;
import demo.Part;
import demo.global.api;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.bytedeco.javacpp.Pointer;

/** Threads race each other and the collector to free the same objects. A second free aborts. */
final class Races {
  private static final int THREADS = 4;
  private static final int ROUNDS = 100;
  private static final int BATCH = 1000;

  private static volatile Pointer[] batch;

  public static void main(String[] args) throws Exception {
    AtomicBoolean isOver = new AtomicBoolean();
    Thread collector = new Thread(() -> collectUntil(isOver));
    collector.setDaemon(true);
    collector.start();
    AtomicInteger winners = new AtomicInteger();
    CyclicBarrier barrier = new CyclicBarrier(THREADS, Races::makeBatch);
    Threads.run(
        THREADS,
        thread -> {
          for (int round = 0; round < ROUNDS; round++) {
            barrier.await();
            Pointer[] objects = batch;
            for (int i = 0; i < BATCH; i++) {
              if (i % 4 == 0) {
                winners.addAndGet(objects[i].releaseReference() ? 1 : 0);
              } else {
                free(objects[i], (i + thread) % 3);
              }
            }
          }
        });
    isOver.set(true);
    collector.join();
    batch = null;
    Expect.allFreed();
    Expect.equal(0L, Pointer.totalCount(), "records left");
    System.out.println("made " + api.madeCount() + ", released by one thread each " + winners);
  }

  private static void makeBatch() {
    Pointer[] objects = new Pointer[BATCH];
    for (int i = 0; i < BATCH; i++) {
      objects[i] = i % 2 == 0 ? new Counted() : new Part();
      if (objects[i] instanceof Part part) {
        // Dropped, so that the collector and the close of its source both go for it.
        new Gauge(part);
      } else {
        for (int references = 0; references < i % 5; references++) objects[i].retainReference();
      }
    }
    batch = objects;
  }

  private static void free(Pointer object, int way) {
    switch (way) {
      case 0 -> object.close();
      case 1 -> new Pointer(object).releaseReference();
      default -> object.deallocate();
    }
  }

  private static void collectUntil(AtomicBoolean isOver) {
    while (!isOver.get()) {
      long start = System.nanoTime();
      System.gc();
      // Under an emulator, a fixed pause would leave the other threads almost no time.
      long pause = Math.max(3_000_000, System.nanoTime() - start);
      Pointer.deallocateReferences();
      java.util.concurrent.locks.LockSupport.parkNanos(pause);
    }
  }
}
