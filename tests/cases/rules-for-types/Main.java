import static demo.global.api.*;
import static support.Checks.*;

import demo.*;
import java.util.Arrays;
import org.bytedeco.javacpp.*;

public class Main {

  public static void main(String[] args) throws InterruptedException {
    spans();
    arrays();
    show("as", parent("port/quay") + " " + shouted(new ByteVector((byte) 'a')));
    refused("a cast to an unrelated class", () -> new StringVector(new Route()));
    refused("from numbers", () -> new Route(new FloatPointer(64)));
    show("between plain structs", new Stop(new Gate()).minute());
    elements();
    iterators();
    show(
        "strict",
        turn(Tide.Low)
            + " "
            + Arrays.stream(demo.global.api.class.getMethods())
                .filter(method -> method.getName().equals("turn"))
                .count());
  }

  static void spans() throws InterruptedException {
    LongSlice slice = new LongSlice(primes());
    collect();
    show("its own members", slice.tail() + " " + total(slice));
    show("in an optional", totalOr(1, 2) + " " + totalOr(new LongSliceOptional()));
    show(
        "with each kind of string",
        labelled(slice, "a")
            + labelled(new long[] {1}, "b")
            + labelled(new long[] {2}, new BytePointer("c")).getString());
  }

  static void arrays() {
    show("array", area(new LongPointer(3, 4)) + " " + area(3, 5) + " " + area(6));
    refused("a size taken for a value", () -> area(new LongPointer(3)));
    new LongPointer(7, 7).close();
    refused("or of just the right size", () -> area(new LongPointer(2)));
    show("zeros that were put there", area(new LongPointer(2).<LongPointer>zero()));
    refused("too many", () -> area(1, 2, 3));
    Window window = new Window();
    window.kernel().put(new long[] {4, 9});
    show("in place", area(window.kernel()) + " " + area(window.doubled()));
    refused("past its end", () -> window.kernel().get(2));
  }

  static void elements() throws InterruptedException {
    Route route = new Route();
    Stop stops = route.stops();
    show(
        "elements",
        stops.limit() + " " + lastMinute(stops) + " " + lastMinute(new Stop().minute(3)));
    Stop made = timetable(3);
    collect();
    show("by value", made.limit() + " " + made.getPointer(2).minute() + " " + timetable(0));
    show(
        "optional",
        route.platform() + " " + route.platform(new IntPointer(1).put(4)).platform().get());
    route.close();
    show("with their owner", isDead(stops::minute));
  }

  static void iterators() {
    Route route = new Route();
    route.drop(route.begin());
    StringVector.Iterator first = route.begin();
    show("iterator", first.get().getString() + " " + first.increment().equals(route.end()));
    show("against its vector's", route.begin().equals(route.names().begin()));
  }
}
