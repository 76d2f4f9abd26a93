package org.bytedeco.javacpp;

import org.bytedeco.javacpp.annotation.*;
import org.bytedeco.javacpp.chrono.Milliseconds;
import org.bytedeco.javacpp.chrono.Seconds;

/** Uses all that JNI code built by JavaCPP looks up, from the runtime's own package. */
@Platform(include = "tour.hpp")
@Namespace("tour")
public class Tour {
  static {
    Loader.load();
  }

  public enum Flag {
    No(false),
    Yes(true);
    public final boolean value;

    Flag(boolean value) {
      this.value = value;
    }
  }

  static native long numberOf(Flag value);

  public enum Tiny {
    Low((byte) -7),
    High((byte) 100);
    public final byte value;

    Tiny(byte value) {
      this.value = value;
    }
  }

  static native long numberOf(Tiny value);

  static native Tiny other(Tiny value);

  public enum Small {
    Low((short) -300),
    High((short) 30000);
    public final short value;

    Small(short value) {
      this.value = value;
    }
  }

  static native long numberOf(Small value);

  static native Small other(Small value);

  public enum Plain {
    Low(-70000),
    High(70000);
    public final int value;

    Plain(int value) {
      this.value = value;
    }
  }

  static native long numberOf(Plain value);

  static native Plain other(Plain value);

  public enum Huge {
    Low(-(1L << 40)),
    High(1L << 41);
    public final long value;

    Huge(long value) {
      this.value = value;
    }
  }

  static native long numberOf(Huge value);

  static native Huge other(Huge value);

  public static class Shape extends Pointer {
    public Shape() {
      allocate();
    }

    public Shape(Pointer p) {
      super(p);
    }

    private native void allocate();

    @Virtual
    public native int sides(Plain detail);

    public native double size();

    public native Shape size(double size);
  }

  public static class Step extends FunctionPointer {
    protected Step() {
      allocate();
    }

    private native void allocate();

    public native int call(int value);
  }

  static native int sidesOf(@ByRef Shape shape);

  static native @SharedPtr Shape share();

  static native long ownersOf(@SharedPtr Shape shape);

  static native int twice(Step step, int value);

  static native @StdString String greet(@StdString String name);

  static native @ByVal Milliseconds longer(@ByVal Seconds time);

  static native boolean isSame(@Raw(withEnv = true) Object object, Pointer reference);

  public static void main(String[] args) {
    System.out.println(Loader.load(Tour.class).endsWith("jniTour.so"));
    System.out.println(numberOf(Flag.Yes) + " " + numberOf(Flag.No));
    System.out.println(numberOf(Tiny.Low) + " " + other(Tiny.Low).value);
    System.out.println(numberOf(Small.Low) + " " + other(Small.Low).value);
    System.out.println(numberOf(Plain.Low) + " " + other(Plain.Low).value);
    System.out.println(numberOf(Huge.Low) + " " + other(Huge.Low).value);

    Shape many =
        new Shape() {
          @Override
          public int sides(Plain detail) {
            return detail.value + 1;
          }
        };
    Step triple =
        new Step() {
          @Override
          public int call(int value) {
            return 3 * value;
          }
        };
    System.out.println(sidesOf(many) + " " + sidesOf(new Shape()) + " " + twice(triple, 2));
    try (Shape shared = share().size(1.5)) {
      System.out.println(ownersOf(shared) + " " + shared.size() + " " + shared.offsetof("size"));
    }
    try {
      System.out.println(greet("you"));
      greet("");
    } catch (RuntimeException e) {
      System.out.println(e.getMessage());
    }
    System.out.println(longer(new Seconds(2)).count());
    Pointer text = Loader.newGlobalRef("kept");
    System.out.println(isSame("kept", text) + " " + Loader.accessGlobalRef(text));
    Loader.deleteGlobalRef(text);

    if (System.getProperty("machine") != null) {
      System.out.println(
          Loader.totalProcessors() + " " + Loader.totalCores() + " " + Loader.totalChips());
    }
  }
}
