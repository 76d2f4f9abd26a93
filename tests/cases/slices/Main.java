import static demo.global.api.*;
import static support.Checks.*;

import demo.*;
import java.nio.IntBuffer;
import java.util.Arrays;
import org.bytedeco.javacpp.IntPointer;

public class Main {
  public static void main(String[] args) throws InterruptedException {
    show("array", list(new int[] {1, 2}, ";"));
    show("buffer", list(IntBuffer.wrap(new int[] {1, 2, 3}).position(1), ";"));
    show("pointer", list(new IntPointer(1, 2, 3, 4).position(1).limit(3), ";"));
    show("null", list((IntPointer) null, ";").isEmpty());
    double[] numbers = {1, 2.5};
    twice(numbers);
    show("written", Arrays.toString(numbers));
    show("enums", lastOf(grades()) + " " + lastOf(Fine, Coarse));

    Hold hold = new Hold();
    show(
        "objects",
        weigh(new Sack().kilos(7))
            + " "
            + weigh(new Sack(4).position(1))
            + " "
            + weigh(hold.cargo()));
    Sack rest = hold.from(1);
    show(
        "result",
        rest.limit() + " " + weigh(rest) + " " + rest.position(1).kilos() + " " + hold.from(3));

    refused("past the end", () -> hold.from(1).position(2).toString());

    hold.marks(8, 9);
    list(new int[64], "");
    collect();
    show("field", list(hold.marks(), ";"));
    hold.close();
    refused("closed", rest::kilos);
  }
}
