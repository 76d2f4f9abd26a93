import static demo.global.api.*;

import demo.*;
import java.util.Arrays;
import org.bytedeco.javacpp.*;
import org.bytedeco.javacpp.chrono.*;

public class Main {
  public static void main(String[] args) {
    Oven oven = new Oven();
    oven.timeout().addPut(new Milliseconds(new Seconds(2)));
    System.out.println(
        "field " + oven.millis() + " " + oven.timeout(new Milliseconds(7)).timeout().count());
    System.out.println("optional " + oven.delay().put(new Minutes(new Hours(2))).get().count());
    System.out.println(
        "rounded " + rounded(new Milliseconds(4999)).count() + " " + rounded(null).count());
    Hours hours = new Hours(3);
    twice(hours);
    System.out.println("arithmetic " + hours.increment().multiplyPut(3).modPut(8).negate().count());
    System.out.println(
        "floating " + half(new SecondsDouble(new Nanoseconds(3_000_000_000L))).count());
    IntDuration1_30 frames = frames(new MillisecondsInt(2000));
    System.out.println("generated " + frames.count());

    long before = SteadyClock.now().time_since_epoch().count();
    long between = steadyNow().time_since_epoch().count();
    System.out.println(
        "one clock "
            + (before <= between && between <= SteadyClock.now().time_since_epoch().count()));
    System.out.println("tomorrow " + SystemClock.to_time_t(tomorrow(SystemClock.from_time_t(100))));
    sys_seconds now = whole(SystemClock.now());
    System.out.println(
        "now "
            + (Math.abs(now.time_since_epoch().count() - System.currentTimeMillis() / 1000) < 60));
    Milliseconds timeout = oven.timeout();
    oven.close();
    try {
      timeout.count();
    } catch (NullPointerException e) {
      System.out.println("view of closed throws");
    }

    DoublePointer square = square(new DoublePointer(1.0, 2.0));
    System.out.println("square " + square.get(0) + " " + square.get(1) + " of " + square.limit());
    float[] z = {1, 2};
    conjugate(z);
    System.out.println(
        "arrays " + Arrays.toString(square(new double[] {0, 1})) + " " + Arrays.toString(z));
    System.out.println("many " + realSum(new float[] {1, 9, 2, 9}, 2));
    Wave wave = new Wave();
    conjugate(wave.phase());
    System.out.println("field " + wave.phase().get(1));
    try {
      square(new double[1]);
    } catch (IndexOutOfBoundsException e) {
      System.out.println("too short throws");
    }
  }
}
