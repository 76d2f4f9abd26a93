import static demo.global.api.*;

import demo.*;
import org.bytedeco.javacpp.IntPointer;

public class Main {
  public static void main(String[] args) {
    Session session = openSession();
    Session filled = new Session();
    openInto(filled);
    System.out.println(
        "void " + idOf(session) + " " + idOf(filled) + " " + idOf(new IntPointer(new int[] {7})));
    System.out.println("visit " + visit((Session seen) -> idOf(seen) + 1));
    System.out.println("cast " + new Doubler(lookUp()).call(21));

    System.out.println(
        "registers "
            + merged(
                (a, n, b) ->
                    a.weight(a.weight() + b.weight()).count(n * b.count()).total(b.total())));
    Large[] kept = new Large[1];
    System.out.println(
        "memory " + grown(large -> (kept[0] = large).tail(large.tail() * large.name(2))));
    System.out.println("kept " + kept[0].head().tag());
    try {
      grown(large -> null);
    } catch (NullPointerException e) {
      System.out.println("null refused");
    }

    Polygon polygon = new Polygon().corners_x(2, 30).corners_flags(2, 1, (short) 4);
    System.out.println("corners " + lastCorner(polygon) + " " + polygon.corners_x(1));
    try {
      polygon.corners_x(3);
    } catch (IndexOutOfBoundsException e) {
      System.out.println("index refused");
    }
    settings_level(9);
    System.out.println("settings " + currentLevel() + " " + settings_log_isOn());

    table(1, 2, 60);
    System.out.println("arrays " + table(1, 0) + " " + table().get(5) + " " + names(1).getString());
    System.out.println("packages " + sum(makeGlobal(), makeInternal(), Mode.Fast));
    System.out.println("instance " + half(5.0));
    System.out.println(
        "unused " + new Unused(mode -> new Padded().value(1.5)).call(Mode.Fast).value());

    stencil plate = new stencil();
    System.out.println("unsigned text " + cut(plate, "caf\u00e9") + " " + plate.letters());
  }
}
