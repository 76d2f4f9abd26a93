import com.example.ship.Hold;

public class Voyage {
  public static void main(String[] args) {
    try (Hold hold = new Hold()) {
      hold.load(4);
      System.out.println("The hold has " + hold.kilos() + " kg");
    }
  }
}
