package org.bytedeco.javacpp.indexer;

/** Something, such as a tensor, whose elements an {@link Indexer} can reach. */
public interface Indexable {
  /**
   * Returns an indexer of the element type.
   *
   * @param direct false to work on a copy, which {@link Indexer#release()} writes back
   */
  <I extends Indexer> I createIndexer(boolean direct);
}
