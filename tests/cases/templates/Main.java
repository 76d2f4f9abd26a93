import static demo.global.api.*;

import demo.*;
import org.bytedeco.javacpp.*;

public class Main {
  public static void main(String[] args) {
    LongBox box = boxed(21);
    LongPointer data = box.data();
    System.out.println(
        box.doubled() + " " + data.get() + " " + box.wrapped().wrapped().value().value().value());
    Scale scale = new Scale().value(5);
    System.out.println(scale.halved() + " " + scale.size());
    Crate crate = new Crate();
    NutmegBox base = crate;
    System.out.println(
        base.value().grams()
            + " "
            + crate.as_int()
            + " "
            + (float) crate.as_double()
            + " "
            + crate.deck().above().above().level());
    System.out.println(larger(2, 3) + " " + larger(2.5, 1));
    Hold hold = new Hold();
    System.out.println("moved " + unload(hold) + " leaving " + hold.count());
  }
}
