package app;

import static pens.global.pens.*;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.bytedeco.javacpp.Pointer;
import pens.Pen;

/** Uses the two bindings together. */
public final class Both implements Callable<String> {
  @Override
  public String call() throws IOException {
    Pen broad =
        new Pen() {
          @Override
          public int width() {
            return 7;
          }
        };
    String failure = "none";
    try {
      blot();
    } catch (RuntimeException e) {
      failure = e.getMessage();
    }
    return List.of(
            count(),
            stroke(broad, width -> 6 * width),
            favourite().getClass().getSimpleName(),
            mixed().value,
            failure,
            Stores.run())
        .toString();
  }

  public static void main(String[] args) throws IOException {
    System.out.println(new Both().call());
    for (Class<?> type : List.of(Both.class, Pen.class, Pointer.class)) {
      if (type.getModule().isNamed()) System.out.println(type.getModule());
    }
  }
}
