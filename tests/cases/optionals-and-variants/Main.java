import static demo.global.api.*;
import static support.Checks.*;

import demo.*;
import org.bytedeco.javacpp.*;

public class Main {
  public static void main(String[] args) throws Exception {
    LongOptional none = half(3);
    System.out.println(
        "numbers " + half(8).get() + " " + none.has_value() + " " + thrown(none::get));
    System.out.println(
        "put " + none.put(5).get() + " " + new LongOptional().put(new LongOptional(6)).get());
    System.out.println(
        hail(new StringOptional("ann")).getString()
            + ", "
            + hail(new StringOptional()).getString());
    System.out.println(hail().getString() + ", " + hail(null).getString());
    StringViewOptional text = new StringViewOptional("kept past its call");
    hail(new StringOptional("something else in scratch memory"));
    System.gc();
    System.out.println(quote(text).getString());

    Harbour harbour = new Harbour();
    Boat view = harbour.moored().put(new Boat().crew(5)).get();
    System.out.println("view " + view.crew());
    harbour.moored().put(view);
    System.out.println(
        "replaced by itself " + harbour.moored().get().crew() + " " + thrown(view::crew));
    view = harbour.moored().get();
    harbour.moored().reset();
    System.out.println("reset " + thrown(view::crew));
    view = harbour.moored().put(new Boat()).get();
    harbour.castOff();
    System.out.println("reset by C++ " + thrown(view::crew));
    System.out.println("enum " + harbour.tide().put(Tide.High).get());
    IntOptional inner = harbour.depth().put(new IntOptional()).get();
    System.out.println(
        "nested "
            + inner.has_value()
            + " "
            + inner.put(9).get()
            + " "
            + harbour.depth().get().get());

    Boat boat = new Boat().crew(7);
    view = harbour.built().put(boat).get();
    System.out.println("move-only " + view.crew() + " " + thrown(boat::crew));
    harbour.built().reset();
    System.out.println("freed " + thrown(view::crew));
    Boat hired = harbour.hired().put(new Boat().crew(8)).get();
    harbour.hired().reset();
    harbour.watched().put(hired).get().crew(3);
    System.out.println("shared and referred to " + hired.crew());
    System.out.println("tags " + kind(new Nullopt()) + " " + kind((PointerPointer<?>) null));
    System.out.println("not null " + thrown(() -> kind(new PointerPointer<Pointer>(1))));

    Cargo cargo = new Cargo();
    System.out.println(
        "monostate " + cargo.index() + " " + (cargo.get0() != null) + " " + thrown(cargo::get1));
    System.out.println("first wins " + indexOf(cargo.put(4)) + " " + Cargo.get1(cargo));
    System.out.println(
        "collapsed " + indexOf(cargo.put2(5)) + " " + cargo.get2() + " " + cargo.put5(6).get5());
    System.out.println("string " + new Cargo("tea").get3().getString());
    view = cargo.put(new Boat()).get4();
    System.out.println(
        "object "
            + view.crew()
            + " "
            + cargo.put(new Monostate()).index()
            + " "
            + thrown(view::crew));
    DoubleTideVariant reading = reading();
    System.out.println("composed " + reading.get1() + " " + reading.put(0.5).get0());
  }
}
