import demo.global.api;
import org.bytedeco.javacpp.Pointer;

/** Java frees a block that C++ has allocated, and the other way round. */
final class Blocks {
  public static void main(String[] args) {
    Pointer theirs = api.newBlock();
    long address = theirs.address();
    Pointer.free(theirs);
    Pointer mine = Pointer.malloc(4 << 20);
    System.out.println("reused " + (mine.address() == address));
    System.out.println("pooled " + api.freePooled(mine));
  }
}
