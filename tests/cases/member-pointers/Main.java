import static demo.global.api.*;

import demo.*;
import demo.Number;

public class Main {
  public static void main(String[] args) {
    Counter counter = new Counter();
    Operation add = operation(true);
    System.out.println("call " + add.call(counter, 7) + " " + operation(false).call(counter, 3));

    Number number = firstField();
    number.put(counter, 10);
    System.out.println("field " + number.get(counter) + " " + counter.count());
    advance(number);
    System.out.println("by reference " + number.get(counter));
    System.out.println(
        "passed " + apply(counter, add, number) + " " + apply(counter, null, number));

    System.out.println(
        "virtual "
            + describer().call(counter, "n")
            + " "
            + describer().call(new LoudCounter(), "n"));
    originField().get(counter).x(4);
    System.out.println("view " + counter.origin().x());

    Command command = new Command();
    System.out.println("unset " + command.operation());
    System.out.println("stored " + command.operation(add).operation().call(counter, 1));
    System.out.println("element " + operations().get(1).call(counter, 6));
  }
}
