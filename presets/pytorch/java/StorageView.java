package org.bytedeco.pytorch;

import org.bytedeco.javacpp.Pointer;
import org.bytedeco.pytorch.global.torch.ScalarType;
import org.bytedeco.pytorch.internal.StorageHold;
import org.sunda.internal.call.Regions;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.ownership.Owner;

/** Ends a pointer into a tensor, and the buffers over it, once the storage has moved. */
final class StorageView implements Owner.Guard {
  private final StorageHold hold;
  private final long start;
  private final long startIsAt;

  private StorageView(StorageHold hold) {
    this.hold = hold;
    start = hold.start();
    startIsAt = hold.startIsAt();
  }

  /** Points {@code pointer} at the first element, and returns it; or null if there is none. */
  static <P extends Pointer> P writable(P pointer, TensorBase tensor, ScalarType type) {
    return point(pointer, new StorageHold(tensor, type, false));
  }

  static Pointer readable(TensorBase tensor) {
    return point(new Pointer(), new StorageHold(tensor, ScalarType.Undefined, true));
  }

  private static <P extends Pointer> P point(P pointer, StorageHold hold) {
    if (hold.first() == 0) {
      hold.close();
      return null;
    }
    StorageView guard = new StorageView(hold);
    return Regions.view(pointer, hold.first(), hold, guard.start, hold.bytes(), guard);
  }

  @Override
  public String whyInvalid() {
    return Memory.getLong(startIsAt) == start
        ? null
        : "points into a tensor whose memory has since moved, as by resize_. Get it again";
  }

  @Override
  public void callOnChange(Runnable check) {
    hold.onMove(check::run);
  }
}
