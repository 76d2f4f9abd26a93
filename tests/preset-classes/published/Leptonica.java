import static org.bytedeco.leptonica.global.leptonica.*;

import java.nio.ByteBuffer;
import org.bytedeco.javacpp.*;
import org.bytedeco.leptonica.*;

public class Leptonica {
  public static void main(String[] args) {
    Loader.load(org.bytedeco.leptonica.global.leptonica.class);
    System.out.println(getLeptonicaVersion().getString());
    try (PIX image = PIX.create(64, 48, 1)) {
      BOX first = boxCreate(4, 4, 10, 8);
      pixSetInRect(image, first);
      pixSetInRect(image, new BOX().x(30).y(20).w(20).h(20));
      boxDestroy(first);
      System.out.println(
          image.w() + " " + image.h() + " " + image.refcount() + " " + first.isNull());

      int[] count = {0};
      pixCountPixels(image, count, null);
      PIXA parts = new PIXA((Pointer) null);
      BOXA boxes = pixConnComp(image, parts, 8);
      System.out.println(count[0] + " " + boxaGetCount(boxes) + " " + pixaGetCount(parts));
      for (int i = 0; i < boxes.n(); i++) {
        BOX box = boxes.box(i);
        System.out.println(box.x() + " " + box.y() + " " + box.w() + " " + box.h());
      }
      boxaDestroy(boxes);
      pixaDestroy(parts);

      PIX grown = pixMorphSequence(image, "d3.3", 0);
      BytePointer png = new BytePointer();
      SizeTPointer size = new SizeTPointer(1);
      pixWriteMem(png, size, grown, IFF_PNG);
      PIX read = pixReadMem(png, size.get());
      IntPointer isSame = new IntPointer(1);
      pixEqual(grown, read, isSame);
      ByteBuffer rows = read.createBuffer();
      System.out.println(isSame.get() + " " + rows.capacity() + " " + PIX_NOT(PIX_SRC));
      lept_free(png);
      pixDestroy(read);
      pixDestroy(grown);
    }
  }
}
