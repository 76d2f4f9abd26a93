import static demo.global.api.*;

import demo.Sack;

public class Main {
  public static void main(String[] args) {
    System.out.println(Sack.kMostKilos + " " + full().kilos());
  }
}
