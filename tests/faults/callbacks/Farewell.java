import demo.global.api;
import java.util.concurrent.CountDownLatch;

/** A Java thread ends while C++ has its lambda in a thread-local. */
final class Farewell {
  public static void main(String[] args) throws InterruptedException {
    CountDownLatch calls = new CountDownLatch(2);
    new Thread(() -> api.atThreadEnd(calls::countDown)).start();
    calls.await();
    System.out.println("called twice");
  }
}
