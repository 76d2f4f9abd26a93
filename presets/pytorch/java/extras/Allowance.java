package org.bytedeco.pytorch.extras;

/**
 * Bounds the time and memory that a file's index may take, in proportion to its size. A pickle can
 * mention a part of itself any number of times, so a few bytes can describe a huge tree.
 */
final class Allowance {
  private static final long LEAST = 64 << 20;
  private static final long PER_BYTE = 256;

  private final long heap = Runtime.getRuntime().maxMemory() / 2;
  private long limit = LEAST;
  private long spent;

  /** Allows for so many more bytes of index. */
  void grant(long indexBytes) {
    limit += indexBytes * PER_BYTE;
  }

  /** The unit is a byte of heap, or about the time that it takes to fill one. */
  void spend(long cost) throws MalformedWeights {
    spent += cost;
    if (spent > limit) {
      throw new MalformedWeights("it describes far more than its size can hold");
    }
    if (spent > heap) {
      throw new MalformedWeights("its index needs over half of the Java heap. Raise -Xmx.");
    }
  }
}
