package shop;

import org.bytedeco.javacpp.*;
import org.bytedeco.javacpp.annotation.*;

@Platform(include = "till.hpp")
public class Shop {
  static {
    Loader.load();
  }

  public static class Till extends Pointer {
    static {
      Loader.load();
    }

    public Till() {
      allocate();
    }

    private native void allocate();

    public native void ring(int pence);

    public native @StdString String total();
  }

  static native int largestChar();

  public static void main(String[] args) {
    try (Till till = new Till()) {
      till.ring(40);
      till.ring(2);
      System.out.println(till.total() + " " + largestChar());
    }
  }
}
