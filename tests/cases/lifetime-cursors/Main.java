import static demo.global.api.*;
import static support.Checks.*;

import demo.*;
import org.bytedeco.javacpp.*;

public class Main {
  public static void main(String[] args) throws Exception {
    BytePointer text = new BytePointer("abcd");
    step(text);
    collect();
    show("it keeps its memory", text.getString());
    long before = Pointer.totalCount();
    text.close();
    show("and frees it", before - Pointer.totalCount());

    try (IntPointer numbers = new IntPointer(1, 2, 3)) {
      skip(numbers, 3);
      refused("at the end", numbers::get);
      skip(numbers, -2);
      show("back again", numbers.get(1));
      refused("past the end", () -> numbers.get(2));
      redirect(numbers);
      show("somewhere else", numbers.get());
    }
    try (Mile miles = new Mile(2)) {
      miles.getPointer(1).number(5);
      nextMile(miles);
      collect();
      show("in an array of objects", miles.number());
    }
    show("null", step((BytePointer) null) + " " + step((byte[]) null) + " " + nextMile(null));
  }
}
