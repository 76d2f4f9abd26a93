import static demo.global.api.*;
import static support.Checks.*;

import demo.*;
import java.util.Arrays;
import org.bytedeco.javacpp.IntPointer;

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

    try (Survey survey = new Survey()) {
      survey.add(counting(new IntPointer(1).put(6)));
      Probe tally = survey.tally(new IntPointer(1).put(8));
      Probe lead = survey.lead(new Chart());
      collect();
      show("made to point at", survey.sound() + " " + tally.sound() + " " + lead.sound());
      tally.close();
      lead.close();
      show("let go with the result", settled(() -> charts(), 0));
    }
    show(
        "takes an array",
        Arrays.stream(Survey.class.getMethods())
            .filter(each -> each.getName().equals("tally"))
            .anyMatch(each -> each.getParameterTypes()[0].isArray()));
  }
}
