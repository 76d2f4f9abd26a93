package kiln;

import java.io.IOException;
import java.lang.annotation.*;
import java.nio.*;
import org.bytedeco.javacpp.*;
import org.bytedeco.javacpp.annotation.*;

@Platform(include = "kiln.hpp", link = "kiln", compiler = "cpp17")
@Namespace("kiln")
public class Kiln {
  static {
    Loader.load();
  }

  @Retention(RetentionPolicy.RUNTIME)
  @Target({ElementType.METHOD, ElementType.PARAMETER})
  @Adapter("StampAdapter")
  public @interface Stamped {}

  @Namespace
  @MemberGetter
  public static native int KILN_MOST();

  @Namespace
  @MemberGetter
  public static native String KILN_MAKER();

  @Namespace
  public static native int KILN_TWICE(int x);

  public static final int MOST = KILN_MOST();

  public static native int fired();

  public static native void fired(int count);

  @MemberGetter
  public static native int potsAlive();

  @MemberGetter
  public static native double schedule(int step);

  public enum Glaze {
    Clear((byte) 1),
    Celadon((byte) 2),
    Tenmoku((byte) 200);
    public final byte value;

    Glaze(byte value) {
      this.value = value;
    }
  }

  public static class Size extends Pointer {
    static {
      Loader.load();
    }

    public Size() {
      allocate();
    }

    public Size(long count) {
      allocateArray(count);
    }

    public Size(Pointer p) {
      super(p);
    }

    private native void allocate();

    private native void allocateArray(long count);

    @Override
    public Size position(long position) {
      return (Size) super.position(position);
    }

    public native int width();

    public native Size width(int width);

    public native int height();

    public native Size height(int height);

    public native int area();

    @Name("operator +")
    public native @ByVal Size add(@Const @ByRef Size other);

    @Name("operator ==")
    public native @Cast("bool") boolean equals(@Const @ByRef Size other);

    @Name("operator bool")
    public native @Cast("bool") boolean asBoolean();
  }

  /** It has no constructor from a Pointer. */
  @NoOffset
  public static class Pot extends Pointer {
    static {
      Loader.load();
    }

    public Pot() {
      allocate();
    }

    public Pot(int grams) {
      make(grams);
    }

    public Pot(String unused) {
      allocateShared(55);
    }

    public Pot(double grams) {
      leak((int) grams);
    }

    private native void allocate();

    @Allocator
    private native void make(int grams);

    @Allocator
    @NoDeallocator
    private native void leak(int grams);

    @Allocator
    @SharedPtr
    @Name("std::make_shared<kiln::Pot>")
    private native void allocateShared(int grams);

    public native String mark();

    public native Pot mark(String mark);

    public native int grams();

    public native Pot grams(int grams);

    @Name("grams")
    @MemberGetter
    public native double weight();

    public native @Cast("unsigned") int cracks();

    public native Pot cracks(int cracks);

    public native float layers(int i, int j);

    public native Pot layers(int i, int j, float thickness);

    @MemberGetter
    public native @Cast("float*") FloatPointer layers();

    public native @ByRef Size size();

    public native Pot size(Size size);

    public native Glaze glaze();

    public native Pot glaze(Glaze glaze);

    @Name("foot.depth")
    public native short depth();

    public native Pot depth(short depth);

    public native @Cast("const char*") BytePointer note();

    public native Pot note(BytePointer note);

    public native @StdVector int[] firings();

    public native Pot firings(int[] firings);

    public static native int patterns();

    public static native void patterns(int count);
  }

  @Name("std::vector<kiln::Pot>")
  @Namespace
  public static class Pots extends Pointer {
    static {
      Loader.load();
    }

    public Pots() {
      allocate();
    }

    private native void allocate();

    public native long size();

    public native void resize(@Cast("size_t") long count);

    @Index
    public native @ByRef Pot get(long i);

    public native Pots put(long i, Pot pot);

    public native @ByVal Iterator begin();

    @NoOffset
    @Name("iterator")
    public static class Iterator extends Pointer {
      @Name("operator ++")
      public native @ByRef Iterator increment();

      @Name("operator *")
      public native @ByRef Pot get();
    }
  }

  @Name("std::map<std::string,int>")
  @Namespace
  public static class Stock extends Pointer {
    static {
      Loader.load();
    }

    public Stock() {
      allocate();
    }

    private native void allocate();

    public native long size();

    @Index
    public native int get(@StdString String name);

    public native Stock put(@StdString String name, int count);
  }

  /** An array of pointers, as a class of its own. */
  @Name("kiln::Size*")
  @Namespace
  public static class SizeRow extends Pointer {
    static {
      Loader.load();
    }

    public SizeRow(long count) {
      allocateArray(count);
    }

    private native void allocateArray(long count);

    public native Size get(long i);

    public native SizeRow put(long i, Size size);
  }

  public static class Oven extends Pointer {
    static {
      Loader.load();
    }

    public Oven() {
      allocate();
    }

    public Oven(Pointer p) {
      super(p);
    }

    private native void allocate();

    @Virtual(true)
    public native int heat(@Const @ByRef Size load, @Const @StdString String fuel);

    @Virtual
    @Const({false, false, true})
    public native @ByVal Size room();

    @Virtual
    public native @Cast("const char*") BytePointer name();

    @Virtual
    protected native @Cast("unsigned") long cool(@Cast("unsigned") long degrees);

    public native int run(int times);

    public native @StdString String describe();
  }

  public static class GasOven extends Oven {
    static {
      Loader.load();
    }

    public GasOven() {
      allocate();
    }

    private native void allocate();

    @Virtual
    @Override
    public native int heat(@Const @ByRef Size load, @Const @StdString String fuel);
  }

  @Name("GasOven")
  public static class IfGas extends Pointer {
    static {
      Loader.load();
    }

    public IfGas(Oven oven) {
      downcast(oven);
    }

    @Allocator
    @Namespace
    @Name("dynamic_cast<kiln::GasOven*>")
    private native void downcast(Oven oven);
  }

  public static class IntFunction extends FunctionPointer {
    static {
      Loader.load();
    }

    public IntFunction(Pointer p) {
      super(p);
    }

    protected IntFunction() {
      allocate();
    }

    private native void allocate();

    public native int call(int value);
  }

  @Convention("")
  public static class Gauge extends FunctionPointer {
    static {
      Loader.load();
    }

    protected Gauge() {
      allocate();
    }

    private native void allocate();

    public native int call(@Const @StdString String text, @Const Size size);
  }

  public static class Opened extends FunctionPointer {
    static {
      Loader.load();
    }

    protected Opened() {
      allocate();
    }

    private native void allocate();

    public native @StdString @Cast({"", "std::string"}) String call(
        @Const @StdString String part, @ByVal Size gap);
  }

  @Namespace("kiln::Size")
  @Const
  public static class SizeMethod extends FunctionPointer {
    static {
      Loader.load();
    }

    public native int call(Size size);
  }

  @Namespace("kiln::Size")
  public static class SizeField extends FunctionPointer {
    static {
      Loader.load();
    }

    public native int get(Size size);

    public native SizeField put(Size size, int value);
  }

  @NoOffset
  public static class Shelf extends Pointer {
    static {
      Loader.load();
    }

    public Shelf() {
      allocate();
    }

    private native void allocate();

    public native void hold(Pot pot);

    public native @NoException int heldGrams();

    public native void onFired(IntFunction listener);

    public native int fire(int degrees);

    public native void onOpened(@ByVal Opened listener);

    public native @StdString String open();

    @MemberGetter
    public native @ByRef Pots pots();
  }

  @Opaque
  public static class Ticket extends Pointer {
    public Ticket() {}
  }

  public static class Crack extends Pointer {
    @MemberGetter
    public native int length();
  }

  public static native Ticket ticket_open(int number);

  public static native int ticket_number(@Const Ticket ticket);

  public static native void ticket_close(Ticket ticket);

  public static native void ticket_make(@ByPtrPtr Ticket made, int number);

  public static native void ticket_renumber(@ByPtrRef Ticket ticket, int number);

  public static native int kind(char letter);

  public static native void crack();

  public static native void refuse() throws IOException;

  public static native Glaze deepen(Glaze glaze);

  public static native int degreesOf(@Cast("kiln::Cone") int cone);

  public static native long widen(@Cast("unsigned") int value);

  @Function
  public static native @Cast("bool") boolean isHot(double degrees);

  @Function
  public static native @Cast("bool") boolean isHot(double degrees, @Cast("bool") boolean isStrict);

  public static native void split(int grams, @ByRef int[] half, IntBuffer rest);

  public static native void split(int grams, @ByRef IntPointer half, IntPointer rest);

  public static native long sum(@Const int[] values, @Cast("size_t") long count);

  public static native long countZeros(
      @Cast("const unsigned char*") IntPointer bytes, @Cast("size_t") long count);

  public static native void fill(Pointer memory, int value, long size);

  public static native void fill(Buffer memory, int value, long size);

  public static native int areaOr(@Const @ByRef(nullValue = "kiln::Size{6, 7}") Size size);

  @Name("areaOr")
  public static native int areaOf(@ByVal @Cast("kiln::Size*") IntPointer sides);

  public static native @ByVal Size square(int side);

  @Name("square")
  public static native @ByVal @Cast("kiln::Size*") IntPointer sides(int side);

  public static native @Const @ByRef Size standard();

  public static native String nameOf(int index);

  public static native int lengthOfAll(
      @Cast("const char**") PointerPointer<BytePointer> texts, int count);

  public static native @StdString String shout(@StdString String text);

  public static native @StdString BytePointer shout(@StdString BytePointer text);

  public static native @StdString byte[] shout(@StdString byte[] text);

  public static native void sign(@StdString @Cast({"char*", "std::string*"}) BytePointer text);

  public static native @StdWString IntPointer widePlural(@StdWString IntPointer text);

  public static native @StdU16String @AsUtf16 String plural(@StdU16String @AsUtf16 String text);

  public static native @StdU16String CharPointer plural(@StdU16String CharPointer text);

  public static native @StdVector double[] halves(@StdVector int[] values);

  public static native @StdVector DoublePointer halves(@StdVector IntBuffer values);

  public static native void countTo(int last, @StdVector IntPointer values);

  public static native @StdVector Size squares(int count);

  public static native int totalArea(@StdVector Size sizes);

  public static native @Optional IntPointer next(@Optional IntPointer value);

  public static native @SharedPtr Pot share(int grams);

  public static native long sharers(@SharedPtr Pot pot);

  public static native @UniquePtr Pot throwPot(int grams);

  public static native int smash(@UniquePtr Pot pot);

  public static native int absorb(@StdMove Pot pot);

  public static native @Stamped String initials(@Stamped String stamp);

  public static native @Stamped @Cast("char*") BytePointer initials(
      @Stamped @Cast("char*") BytePointer stamp);

  public static native Oven makeGasOven();

  public static native IntFunction doubler();

  public static native int apply(IntFunction function, int value);

  public static native int measure(Gauge function, String text);

  public static native SizeMethod areaMethod();

  public static native SizeField widthField();

  @Name("larger<double>")
  public static native double larger(int a, double b);

  @Platform("macosx")
  public static native void onlyElsewhere();
}
