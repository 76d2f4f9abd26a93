import static demo.global.api.*;
import static support.Checks.*;

import demo.*;

public class Main {

  public static void main(String[] args) {
    LongArrayRef shape = new LongArrayRef(new long[] {2, 5}, 2);
    show(
        "span",
        volume(2, 3, 4) + " " + volume(shape) + " " + volume((LongArrayRef) null) + " " + shape);
    Grid grid = new Grid();
    IntSmallVector strides = grid.strides().put(new int[] {6, 3}).push_back(1);
    show("vector", strides + " " + strides.pop_back());
    refused("index", () -> strides.get(2));
    StringAxisTable axes = grid.axes();
    Axis x = axes.get("x").length(4);
    show("map", axes.get("x").length() + " " + x.length() + " " + axes.contains("y"));
    axes.put("y", new Axis());
    refused("may have moved", x::length);
    IntBag marks = grid.marks();
    marks.insert(2);
    marks.insert(1);
    show("set", marks);
  }
}
