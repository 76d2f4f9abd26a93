import static demo.global.api.*;

import demo.*;
import java.lang.ref.WeakReference;
import org.bytedeco.javacpp.*;

public class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(
        named((name, gust) -> new BytePointer(name.getString() + " " + gust.knots())).getString()
            + ", "
            + named(null).getString());
    Blend subclass =
        new Blend() {
          @Override
          public double call(float a, double b, boolean on, Gust gust) {
            return on ? a + b + gust.knots() : 0;
          }
        };
    System.out.println(
        "blend "
            + blended(subclass)
            + " "
            + blended((a, b, on, gust) -> b - a)
            + " "
            + blended(nativeBlend())
            + " "
            + nativeBlend().call(3, 2, false, null));
    System.out.println("native function " + adder(5).call(1) + " " + onThread(adder(2)));
    Thread main = Thread.currentThread();
    System.out.println(
        "thread " + onThread(value -> Thread.currentThread() == main ? -1 : value + 1));

    exceptions();
    lifetimes();
  }

  static int recurse(int depth) {
    return deeper(depth, Main::recurse);
  }

  static void exceptions() {
    RuntimeException jam = new IllegalStateException("jam");
    System.out.println(
        "C++ saw "
            + caught(
                    () -> {
                      throw jam;
                    })
                .getString());
    System.out.println(
        "same object "
            + (thrownBy(
                    () ->
                        deeper(
                            0,
                            depth -> {
                              throw jam;
                            }))
                == jam));
    Throwable deferred =
        thrownBy(
            () ->
                twice(
                    step -> {
                      if (step == 1) {
                        throw jam;
                      }
                      return adder(1).call(step);
                    }));
    System.out.println("deferred " + (deferred == jam) + " after C++ got " + calls());
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, e) -> System.out.println("uncaught " + e.getMessage()));
    alone(
        () -> {
          throw jam;
        });
    System.out.println(thrownBy(() -> recurse(0)).getClass().getSimpleName());
  }

  static void lifetimes() throws InterruptedException {
    Gust[] lent = new Gust[1];
    lend(gust -> lent[0] = gust);
    System.out.println("lent " + (thrownBy(() -> lent[0].knots()) instanceof NullPointerException));

    Vane vane = new Vane();
    int[] total = {100};
    WeakReference<Object> captured = new WeakReference<>(total);
    watch(vane, total);
    total = null;
    collect();
    System.out.println(
        "held " + vane.turn(1) + " " + blended(vane.blend()) + " " + (captured.get() != null));
    vane.close();
    collect();
    System.out.println("collected " + (captured.get() == null));
  }

  static void watch(Vane vane, int[] total) {
    vane.watch(by -> total[0] += by);
    vane.blend((a, b, on, gust) -> total[0]);
  }

  static Throwable thrownBy(Runnable action) {
    try {
      action.run();
      return null;
    } catch (RuntimeException | Error e) {
      return e;
    }
  }

  static void collect() throws InterruptedException {
    for (int i = 0; i < 3; i++) {
      System.gc();
      Thread.sleep(30);
    }
  }
}
