import demo.Event;
import demo.Journal;
import demo.global.api;

/** Drops objects that hold streams of the C library, and then ones that hold handles. */
public final class Dropped {
  public static void main(String[] args) {
    for (int i = 0; i < 10_000; i++) new Journal();
    int most = 0;
    for (int i = 0; i < 40_000; i++) {
      new Event();
      most = Math.max(most, api.openEvents());
    }
    System.out.println("events " + most);
  }
}
