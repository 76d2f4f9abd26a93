import static demo.global.api.*;

import demo.*;
import java.util.*;

public class Main {
  public static void main(String[] args) {
    Purse five = new Purse(5);
    Purse nine = new Purse(9);
    System.out.println(
        five.add(nine) + ", " + five.subtract() + ", " + five.multiply(3) + ", " + divide(nine, 3));
    System.out.println(
        "from twenty " + five.subtract(20) + ", count " + count(five) + " " + five.count());
    System.out.println(
        "same wrapper "
            + (five.addPut(1).increment() == five)
            + " "
            + (richer(five, nine) == nine));
    System.out.println("postfix " + five.increment(0) + " then " + five);
    five.get(0).put(4);
    System.out.println(five.apply(10, 2) + " " + five.asBoolean() + " " + five.asDouble());
    System.out.println("equal " + five.equals(new Purse(4)) + " " + five.equals(nine));
    System.out.println("in their own order " + subtract(20, _coins(3)));
    System.out.println(new TreeSet<>(List.of(nine, five, new Purse(6))));

    Till till = new Till();
    System.out.println(
        "free " + nine.divide(3) + " " + till.not() + " " + (till.addPut(5) == till));
    System.out.println(till.notEquals(new LockedTill()) + " " + till.equals(5));
    System.out.println("declared " + till.add(1) + " " + new LockedTill().subtract(1));
    till.get_operator(0).put(8);
    System.out.println("namesakes " + till.get(2) + " " + till.coins());
    System.out.println(change(5) + " " + change_abroad(5));
  }
}
