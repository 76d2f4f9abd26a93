package org.sunda.internal.upcall;

import java.lang.ref.ReferenceQueue;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.sunda.internal.bridge.Bridge;
import org.sunda.internal.bridge.Callee;
import org.sunda.internal.bridge.Deferred;
import org.sunda.internal.bridge.JavaRefs;
import org.sunda.internal.bridge.WeakJavaRef;
import org.sunda.internal.protocol.Protocol;

/**
 * The C function pointers of one class. Each Java object gets a new address, which leads to it or,
 * once it has been collected, to an exception. So a stale call neither crashes nor reaches another.
 */
final class Stubs {
  private static final class Stub extends WeakKey {
    final PointerBlocks.Block block;
    final long address;
    volatile long onError;

    Stub(Object target, ReferenceQueue<Object> queue, PointerBlocks.Block block) {
      super(target, queue);
      this.block = block;
      this.address = block.take();
    }
  }

  /** The runtime holds this for good, so it must not hold the binding's class loader. */
  private record Caller(String className) implements Callee {
    @Override
    public long invoke(Object stubs, long pointer, long frame) {
      return ((Stubs) stubs).invoke(pointer, frame);
    }
  }

  private final Dispatcher dispatcher;
  private final String signature;
  private final Map<WeakKey, Stub> byTarget = new HashMap<>();
  private final Map<Long, Stub> byAddress = new ConcurrentHashMap<>();
  // Spares most calls the map. A race only costs a look-up.
  private final Stub[] recent = new Stub[64];
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
  private PointerBlocks blocks;
  private long resultBytes;

  /**
   * @param signature the result, a colon, the parameters. Each is a letter of a JVM descriptor, or
   *     the members of a struct in parentheses: {@code "V:I(DD)"}.
   */
  Stubs(Dispatcher dispatcher, String signature) {
    this.dispatcher = dispatcher;
    this.signature = signature;
  }

  /** Returns the function pointer that calls {@code target} for as long as that is reachable. */
  synchronized long addressFor(Object target) {
    Stub stub = byTarget.get(new WeakKey(target, null));
    if (stub == null) {
      for (Object gone = collected.poll(); gone != null; gone = collected.poll()) {
        Stub ended = byTarget.remove(gone);
        byAddress.remove(ended.address);
        blocks.giveBack(ended.block);
      }
      stub = new Stub(target, collected, blocks().withRoom());
      byTarget.put(stub, stub);
      byAddress.put(stub.address, stub);
      recent[placeOf(stub.address)] = stub;
    }
    return stub.address;
  }

  private long invoke(long pointer, long frame) {
    Stub stub = at(pointer);
    try {
      Object target = stub == null ? null : stub.get();
      if (target == null) {
        throw Bridge.collected(dispatcher);
      }
      return dispatcher.invoke(0, new Frame(dispatcher, target, frame, resultBytes));
    } catch (Throwable thrown) {
      Deferred.add(thrown);
      return stub == null ? 0 : stub.onError;
    }
  }

  /** Does nothing for a function of C++'s own. */
  void setOnError(long address, long word) {
    Stub stub = at(address);
    if (stub != null) {
      stub.onError = word;
    }
  }

  private Stub at(long address) {
    Stub stub = recent[placeOf(address)];
    if (stub == null || stub.address != address || stub.refersTo(null)) {
      stub = byAddress.get(address);
      recent[placeOf(address)] = stub;
    }
    return stub;
  }

  private int placeOf(long address) {
    return (int) (address / Protocol.POINTER_BYTES) & (recent.length - 1);
  }

  private PointerBlocks blocks() {
    if (blocks == null) {
      long id = JavaRefs.add(new WeakJavaRef(this, new Caller(dispatcher.className())));
      blocks = new PointerBlocks(signature, id);
      resultBytes = blocks.resultBytes();
    }
    return blocks;
  }
}
