import static demo.global.api.*;

import demo.*;

public class Main {
  public static void main(String[] args) {
    tally t = new tally();
    tally_new(t);
    for (int i = 0; i <= TALLY_MAX; i++) {
      System.out.println(tally_add(t, 10 - i * TALLY_STEP));
    }
    tally_range range = tally_span(t);
    System.out.println(range.low() + " to " + range.high() + " is " + tally_width(t));
    tally_free(t);
  }
}
