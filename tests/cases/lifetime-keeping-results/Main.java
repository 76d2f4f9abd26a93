import static demo.global.api.*;
import static support.Checks.*;

import demo.*;

public class Main {
  public static void main(String[] args) throws InterruptedException {
    Mark mark = new Chart().mark();
    collect();
    show("kept", charts() + " " + mark.depth().get());
    mark.close();
    show("let go", settled(() -> charts(), 0));

    Chart chart = new Chart();
    Mark survivor = chart.mark();
    chart.close();
    show("closed", charts() + " " + survivor.name().getString());
  }
}
