import static counter.global.till.*;

import counter.*;

public class Takings {
  public static void main(String[] args) {
    System.out.println(EXIT_FAILURE() + " " + abs(-4));
    Ledger ledger = new Ledger();
    ledger.add(sample().pence(60));
    System.out.println(ledger.nth(0).item() + " " + ledger.prices().get(0));
    System.out.println(
        ledger.total(
            new Rounding() {
              @Override
              public int call(int pence) {
                return pence / 10 * 10;
              }
            }));
    ledger.close();
    try {
      ledger.nth(0);
    } catch (NullPointerException e) {
      System.out.println(e.getClass().getSimpleName());
    }
  }
}
