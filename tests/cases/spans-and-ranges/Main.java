import static demo.global.api.*;
import static support.Checks.*;

import demo.*;
import java.util.Arrays;
import java.util.Iterator;
import org.bytedeco.javacpp.*;

public class Main {

  public static void main(String[] args) throws Exception {
    IntPointer numbers = new IntPointer(1, 2, 3, 4);
    show(
        "sums",
        sum(1, 2, 3) + " " + sum() + " " + sum(numbers) + " " + sum(new ConstIntSpan(numbers, 2)));
    int[] array = {1, 2};
    twice(array);
    twice(numbers.position(2));
    show(
        "written",
        Arrays.toString(array) + " " + numbers.position(0).get(1) + " " + numbers.get(2));
    ConstIntSpan rest = tail(7, 8, 9);
    System.gc();
    Thread.sleep(50);
    sum(0, 0, 0);
    show("result", rest + " " + Arrays.toString(rest.get()) + " " + rest.data().limit());
    refused("index", () -> rest.get(2));
    refused("too long", () -> new IntSpan(numbers, 5));
    show("fixed", area(2, 3.5));
    refused("wrong extent", () -> area(1, 2, 3));
    show("vector", highest(scale()));

    show(
        "lists",
        pick(5)
            + " "
            + pick(new int[] {5})
            + " "
            + count(5, 6)
            + " "
            + pick(numbers)
            + " "
            + join("a", "b", "c").getString());

    Tune tune = new Tune(scale().get());
    NoteSpan notes = tune.notes();
    notes.get(0).pitch(59);
    int total = 0;
    for (Note note : tune) total += note.pitch();
    show("standard iterators", total + " " + tune.begin().increment().get().pitch());
    tune.drop(tune.begin());
    Iterator<Note> pass = tune.iterator();
    Note note = pass.next();
    show("dropped", note.pitch());
    tune.close();
    refused("closed span", notes::size);
    refused("closed element", note::pitch);
    refused("closed range", pass::hasNext);

    StringBuilder text = new StringBuilder();
    for (short step : new MajorChord()) text.append(step);
    for (BytePointer beat : new Countdown()) text.append(beat.getString());
    show("pointers and own iterators", text);
    Iterator<Short> steps = new Chord().iterator();
    steps.forEachRemaining(step -> {});
    refused("exhausted", steps::next);
  }
}
