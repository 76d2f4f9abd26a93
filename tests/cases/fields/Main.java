import static demo.global.api.*;

import demo.*;
import org.bytedeco.javacpp.*;

public class Main {
  public static void main(String[] args) throws Exception {
    Log log = new Log();
    System.out.println(
        log.calm() + " " + log.mark() + " " + log.trim() + " " + log.drift() + " " + log.tide());
    log.calm(false).trim(-1.5f).drift(8).tide(Tide.High);
    System.out.println(log.calm() + " " + log.trim() + " " + log.drift() + " " + log.tide());
    System.out.println("bits " + log.watch() + " " + log.heel() + " year " + log.year());
    log.watch(2).heel(-8).grid(1, 2, 100).at_y(1000);
    Log.voyages(10000);
    System.out.println("sum " + sum(log) + " crew " + Log.kCrew + " " + Log.kCrew());
    System.out.println(
        "grid " + log.grid(1, 0) + " " + log.grid().get(4) + " of " + log.grid().limit());
    System.out.println("port " + log.port().getString() + " " + (char) log.port(1));
    try {
      log.grid(0, 3);
    } catch (IndexOutOfBoundsException e) {
      System.out.println(e.getMessage());
    }

    log.knots(1).speed(4);
    log.best(log.knots(1));
    System.out.println(
        "knots "
            + log.knots().getPointer(1).speed()
            + " "
            + log.best().speed()
            + " "
            + log.chosen());
    log.chosen(new Knot().speed(9)).motto("astern").captain("Middleton");
    for (int i = 0; i < 3; i++) {
      System.gc();
      Thread.sleep(20);
      new Knot().speed(-1);
    }
    System.out.println(
        "kept "
            + chosenSpeed(log)
            + " "
            + log.motto().getString()
            + " "
            + log.captain().getString());
    System.out.println("union " + Integer.toHexString(log.reading().level(1).bits()));
    System.out.println("layout " + Loader.sizeof(Reading.class) + " " + log.offsetof("trim"));

    harbourDues(2 * harbourDues());
    System.out.println("dues " + duesFor(3) + " " + kFlag().getString());

    try (Knot many = new Knot(3)) {
      many.position(2).speed(6);
      System.out.println(
          "array "
              + many.position(0).speed()
              + " "
              + many.getPointer(2).speed()
              + " "
              + many.capacity());
      many.position(3).speed();
    } catch (IndexOutOfBoundsException e) {
      System.out.println("past the end");
    }
  }
}
