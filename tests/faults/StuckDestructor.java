import demo.Slab;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.bytedeco.javacpp.Pointer;

/** A destructor waits for the thread that allocates, which must then not wait for it. */
final class StuckDestructor {
  private static final CountDownLatch ENTERED = new CountDownLatch(1);
  private static final Object LOCK = new Object();

  private static final class Locking extends Pointer {
    Locking() {
      deallocator(StuckDestructor::lock);
    }
  }

  public static void main(String[] args) throws Exception {
    synchronized (LOCK) {
      new Locking();
      while (!ENTERED.await(20, TimeUnit.MILLISECONDS)) System.gc();
      for (int i = 0; i < 100; i++) new Slab(i);
    }
    Expect.allFreed();
    System.out.println("finished");
  }

  private static void lock() {
    ENTERED.countDown();
    synchronized (LOCK) {
      System.out.println("got the lock");
    }
  }
}
