import demo.global.api;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.bytedeco.javacpp.BytePointer;
import org.sunda.NativeException;
import support.Virtual;

/** 100,000 virtual threads, all alive at once, each with its own strings and exceptions. */
final class VirtualThreads {
  private static final int COUNT = 100_000;

  public static void main(String[] args) throws Exception {
    CountDownLatch started = new CountDownLatch(COUNT);
    AtomicInteger done = new AtomicInteger();
    Threads.run(
        Virtual.executor(),
        COUNT,
        number -> {
          String mine = "thread " + number;
          Expect.equal(
              "<" + mine + "!>",
              api.echo(mine, text -> new BytePointer(text.getString() + "!")),
              mine);
          started.countDown();
          started.await();
          NativeException failure = Expect.thrown(NativeException.class, () -> api.refuse(mine));
          Expect.equal(mine, failure.getMessage(), "the message");
          Thread.yield();
          throwThroughCpp(mine);
          done.incrementAndGet();
        });
    System.out.println("done " + done);
  }

  private static void throwThroughCpp(String mine) {
    RuntimeException own = new IllegalStateException(mine);
    Runnable unwinding =
        () ->
            api.echo(
                mine,
                text -> {
                  throw own;
                });
    Expect.that(Expect.thrown(RuntimeException.class, unwinding) == own, "an unwinding exception");
    Thread.yield();
    Runnable deferred =
        () -> Shared.HUB.fireQuietly(Integer.parseInt(mine.substring("thread ".length())));
    Expect.equal(mine, Expect.thrown(IllegalStateException.class, deferred).getMessage(), mine);
  }

  private static final class Shared extends demo.Listener {
    static final demo.Hub HUB = new demo.Hub();

    static {
      HUB.setShared(new Shared());
    }

    @Override
    public int hearQuietly(int number) {
      throw new IllegalStateException("thread " + number);
    }
  }
}
