import demo.Bulb;
import demo.Lamp;

/** The wrapper of an adopted object must not come back to life as the next one at its address. */
public class Main {
  public static void main(String[] args) {
    try (Lamp lamp = new Lamp()) {
      Bulb first = new Bulb(40);
      long address = first.address();
      lamp.fit(first);
      System.out.println("first " + first.watts());
      lamp.empty();

      Bulb second = new Bulb(60);
      lamp.fit(second);
      System.out.println("second " + second.watts() + " " + (second.address() == address));
      refuse(first);
      lamp.empty();

      try (Bulb third = new Bulb(100)) {
        lamp.keepSpare(third);
        refuse(second);
        lamp.keepSpare(null);
      }
    }
  }

  private static void refuse(Bulb gone) {
    try {
      System.out.println("still " + gone.watts());
    } catch (NullPointerException e) {
      System.out.println(e.getMessage());
    }
  }
}
