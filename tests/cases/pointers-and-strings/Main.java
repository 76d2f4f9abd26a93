import static demo.global.api.*;

import demo.*;
import java.nio.*;
import java.util.Arrays;
import org.bytedeco.javacpp.*;

public class Main {
  public static void main(String[] args) {
    int[] array = {1, 2, 3};
    IntBuffer heap = IntBuffer.wrap(new int[] {1, 2, 3}).position(1);
    IntBuffer direct = ByteBuffer.allocateDirect(8).order(ByteOrder.nativeOrder()).asIntBuffer().put(0, 21);
    IntPointer pointer = new IntPointer(1, 2, 3);
    twice(array, 3);
    twice(heap, 2);
    twice(direct, 1);
    twice(pointer.position(2), 1);
    System.out.println(Arrays.toString(array) + " " + Arrays.toString(heap.array()) + " " + direct.get(0) + " " + pointer.get());
    System.out.println("largest " + largest(array, 3)[0] + " " + largest(heap, 2).get(0) + " " + largest(pointer.position(0), 3).get());
    System.out.println("total " + total(new double[] {1, 2, 3.5}));
    report(() -> total(new double[2]));
    report(() -> total(new DoublePointer(2)));

    LongPointer half = new LongPointer(1);
    SizeTPointer rest = new SizeTPointer(1);
    CLongPointer sign = new CLongPointer(1);
    BoolPointer odd = new BoolPointer(1);
    split(9_000_000_001L, half, rest, sign, odd);
    System.out.println("split " + half.get() + " " + rest.get() + " " + sign.get() + " " + odd.get());
    report(() -> split(1, (long[]) null, rest, sign, new boolean[1]));

    BytePointer word = new BytePointer();
    firstWord(word);
    System.out.println(after("key=v\u00e4lue", (byte) '=') + " " + word.getString() + " " + lengths(new PointerPointer<BytePointer>("ab", "cde"), 2));
    BytePointer text = new BytePointer();
    name(text);
    shout(text);
    System.out.println(text.getString() + " " + middle("[deck]") + " " + doubled(new CharPointer("\u6d77")).getString() + " " + inside("hold"));
    System.out.println("many " + many(1, 2.5f, 3, 4, true, (short) 6, (byte) 7, 8, 9, 10, 11, 12, "abc", 0.25));

    Rig rig = both(Rig.Fore, Rig.Mizzen);
    System.out.println("rig " + rig.value + " " + bitsOf(rig) + " " + rig + " " + (both(Rig.Aft, Rig.Aft) == Rig.Mizzen) + " " + both(1, 2));

    Crate crate = new Crate().kilos(3);
    System.out.println("defaults " + weigh(null, crate, 10) + " " + weigh(crate, null) + " " + Scale.net());
    report(() -> Scale.net(null, 4));
    report(() -> kilosIn(null));
  }

  static void report(Runnable call) {
    try {
      call.run();
    } catch (RuntimeException e) {
      System.out.println(e.getClass().getSimpleName() + ": " + e.getMessage());
    }
  }
}
