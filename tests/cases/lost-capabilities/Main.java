import static demo.global.api.*;

import demo.*;

public class Main {
  public static void main(String[] args) {
    System.out.println(new Ship().masts() + " " + new Ship() {}.masts() + " " + drop(null));
    try {
      new Ship() {
        @Override
        public int masts() {
          return 1;
        }
      };
    } catch (UnsupportedOperationException e) {
      System.out.println(e.getMessage());
    }
  }
}
