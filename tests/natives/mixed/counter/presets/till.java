package counter.presets;

import org.bytedeco.javacpp.*;
import org.bytedeco.javacpp.annotation.*;
import org.bytedeco.javacpp.tools.*;

/** Has native methods of its own, and puts others among generated ones. */
@Properties(
    value = @Platform(include = "ledger.hpp"),
    target = "counter",
    global = "counter.global.till")
public class till implements InfoMapper {
  @MemberGetter
  public static native int EXIT_FAILURE();

  public static native int abs(int value);

  public static class Rounding extends FunctionPointer {
    static {
      Loader.load();
    }

    protected Rounding() {
      allocate();
    }

    private native void allocate();

    public native int call(int pence);
  }

  @Override
  public void map(InfoMap infos) {
    infos
        .put(
            new Info("shop::Ledger::prices")
                .javaText(
                    "public native @StdVector IntPointer prices();\n"
                        + "public native @ByVal @Name(\"operator[]\") Entry nth(long i);"))
        .put(new Info("shop::Ledger::total").javaText("public native int total(Rounding round);"))
        .put(
            new Info("shop::Entry::item")
                .javaText("@MemberGetter public native @StdString String item();"))
        .put(
            new Info("shop::sample")
                .javaText("@Namespace(\"shop\") public static native @SharedPtr Entry sample();"));
  }
}
