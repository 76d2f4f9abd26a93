import demo.Counted;
import demo.Ledge;

/** Closes an object that another still points at. */
final class Held {
  private static final Ledge LEDGE = new Ledge();

  public static void main(String[] args) {
    try (Counted counted = new Counted()) {
      LEDGE.counted(counted);
    }
  }
}
