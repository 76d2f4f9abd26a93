import demo.Token;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;

/** Only the Java heap grows, by a gigabyte. One native object is alive, and others are closed. */
final class GrowingHeap {
  public static void main(String[] args) throws Exception {
    Token held = new Token();
    List<long[]> cache = new ArrayList<>();
    for (int i = 0; i < 1_000_000; i++) {
      cache.add(new long[128]);
      if (i % 100 == 0) new Token().close();
    }
    Figures.printCollections();
    Reference.reachabilityFence(cache);
    Reference.reachabilityFence(held);
  }
}
