import demo.Hub;
import demo.Nagger;
import demo.Triple;
import demo.Wide;
import demo.global.api;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/** Ends the JVM, in the way that its argument names, while C++ keeps calling back. */
final class Exit {
  public static void main(String[] args) throws Exception {
    Wide wide =
        new Wide(
            (a, b, c, d, e, f, g, real, triple) ->
                new Triple()
                    .a(a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g)
                    .b((long) real)
                    .c(triple.a() + 2 * triple.b() + 3 * triple.c()));
    System.out.println("before exit: " + api.callWide(wide));

    CountDownLatch functions = new CountDownLatch(20);
    CountDownLatch plains = new CountDownLatch(20);
    Nagger.start(value -> linger(functions), value -> linger(plains), wide);
    functions.await();
    plains.await();

    Hub hub = new Hub();
    hub.setFunction(value -> 10 * value);
    hub.setPlain(value -> value);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> callLate(hub)));
    if (args[0].equals("exit")) System.exit(0);
  }

  /** Keeps its thread in Java nearly all the time. */
  private static int linger(CountDownLatch calls) {
    calls.countDown();
    LockSupport.parkNanos(20_000_000);
    return 1;
  }

  private static void callLate(Hub hub) {
    LockSupport.parkNanos(5_000_000);
    System.out.println("in a hook: " + hub.fire(1));
  }
}
