import demo.Crate;
import demo.global.api;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** What Redeploy loads. It goes on calling back from C++ until it is told to stop. */
public final class Application implements Consumer<AtomicBoolean> {
  @Override
  public void accept(AtomicBoolean isRunning) {
    try (Crate crate = new Crate()) {
      int kilos = crate.kilos();
      int sum = api.onWorker(() -> 1) + api.applyTo(1, n -> n + kilos) + api.lengthOf("abc");
      System.out.println("sum " + sum);
    }
    api.repeat(isRunning::get);
  }
}
