import static demo.global.api.*;
import static support.Checks.*;

import demo.*;
import java.io.File;

public class Main {
  public static void main(String[] args) {
    enterFolder("/dev/null/x");
    show("a library's", disturbed());
    refuseRange();
    show("an inline function's", disturbed());
    new Descent("/dev/null/x").close();
    show("a constructor's", disturbed());
    show("in a callback", parseNumber("9".repeat(30), Main::disturbed));
  }

  /** Looks for a file that is not there, as the JVM does for each class on a class path. */
  static int disturbed() {
    return new File("no such file").exists() ? 0 : lastError();
  }
}
