import org.bytedeco.javacpp.SizeTPointer;

class TCPStoreOptions {
  /** Sets how many workers to wait for, or no number if it is null. */
  public TCPStoreOptions numWorkers(SizeTPointer count) {
    return numWorkers(count == null ? new SizeTOptional() : new SizeTOptional(count.get()));
  }
}
