import demo.Hub;
import demo.Listener;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import support.Checks;
import support.Virtual;

/** Runs out of stack through each kind of callback, and calls back with almost none left. */
final class Recursion {
  public static void main(String[] args) throws Exception {
    overflow();
    if (Virtual.IS_AVAILABLE) Threads.run(Virtual.executor(), 1, number -> overflow());
    atTheBrink();
    onSmallStack();
    System.out.println("survived");
  }

  private static void overflow() {
    Hub function = new Hub();
    function.setFunction(depth -> function.fire(depth + 1));
    Hub plain = new Hub();
    plain.setPlain(depth -> plain.fire(depth + 1));
    Hub virtual = new Hub();
    virtual.setShared(
        new Listener() {
          @Override
          public int hear(int depth) {
            return virtual.fire(depth + 1);
          }

          @Override
          public int hearQuietly(int depth) {
            return virtual.fireQuietly(depth + 1);
          }
        });
    for (IntConsumer call :
        new IntConsumer[] {function::fire, plain::fire, virtual::fire, virtual::fireQuietly}) {
      Expect.thrown(StackOverflowError.class, () -> call.accept(0));
      Expect.equal(3L, demo.global.api.lengthOf("abc"), "a call after the overflow");
    }
  }

  private static void atTheBrink() throws InterruptedException {
    Hub plain = new Hub();
    plain.setPlain(value -> value + 1);
    Expect.equal(2, plain.fire(1), "a callback with stack to spare");
    Throwable[] thrown = new Throwable[1];
    Runnable fire = () -> plain.fire(1);
    descendThen(() -> thrown[0] = Expect.thrown(StackOverflowError.class, fire));
    Expect.that(thrown[0].getMessage().contains("nested too deeply"), "the message");

    new Hub().close();
    Hub holder = new Hub();
    WeakReference<Object> captured = capture(holder);
    descendThen(holder::close);
    Expect.equal(0, Checks.settled(() -> captured.refersTo(null) ? 0 : 1, 0), "lambdas left");
  }

  private static void onSmallStack() {
    AtomicReference<Throwable> uncaught = new AtomicReference<>();
    Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> uncaught.set(thrown));
    Hub hub = new Hub();
    hub.setPlain(value -> value + 1);
    int result = demo.global.api.onSmallStack(hub);
    Thread.setDefaultUncaughtExceptionHandler(null);
    Expect.equal(0, result, "the result of a callback that could not run");
    Expect.that(uncaught.get() instanceof StackOverflowError, "no error reached the handler");
  }

  private static WeakReference<Object> capture(Hub holder) {
    Object captured = new Object();
    holder.setFunction(value -> captured.hashCode());
    return new WeakReference<>(captured);
  }

  /** Overflows the stack, and runs the action a little way back, where C++ cannot enter Java. */
  private static int descendThen(Runnable action) {
    int height;
    try {
      height = descendThen(action) + 1;
    } catch (StackOverflowError tooDeep) {
      height = 0;
    }
    if (height == 400) action.run();
    return height;
  }
}
