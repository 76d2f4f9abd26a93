package org.sunda.internal.upcall;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.sunda.internal.backend.Backend;
import org.sunda.internal.bridge.Bridge;
import org.sunda.internal.bridge.Deferred;
import org.sunda.internal.memory.Native;
import org.sunda.internal.protocol.NativeRuntime;
import org.sunda.internal.protocol.Protocol;
import org.sunda.internal.protocol.RuntimeFunctionsStruct;

/**
 * The C function pointers of one class. Each Java object gets a new address, which leads to it or,
 * once it has been collected, to an exception. So a stale call neither crashes nor reaches another.
 */
final class Stubs {
  private static final long CALLED_POINTER =
      RuntimeFunctionsStruct.calledPointer(NativeRuntime.functions());

  private static final class Stub extends WeakKey {
    final long address;
    volatile long onError;

    Stub(Object target, ReferenceQueue<Object> queue, long address) {
      super(target, queue);
      this.address = address;
    }
  }

  /** The JVM holds this for good, so it must not hold the binding's class loader. */
  private static final class Handler extends WeakReference<Stubs> implements Backend.Handler {
    // Of its one pointer, if it has no block of them and so none of the bridge's checks.
    volatile long only;
    private final boolean isTold;

    Handler(Stubs stubs) {
      super(stubs);
      isTold = PointerBlocks.tells(stubs.signature);
    }

    @Override
    public long handle(long[] arguments, byte[] struct) {
      Stub stub = null;
      try {
        long address = only;
        if (address == 0) {
          address =
              isTold ? arguments[arguments.length - 1] : Native.BACKEND.call(true, CALLED_POINTER);
        } else {
          Bridge.requireStack();
        }
        Stubs stubs = get();
        stub = stubs == null ? null : stubs.at(address);
        Object target = stub == null ? null : stub.get();
        if (target == null) {
          throw Bridge.collected(stubs == null ? null : stubs.dispatcher);
        }
        return stubs.dispatcher.invoke(0, new Frame(stubs.dispatcher, target, arguments, struct));
      } catch (Throwable thrown) {
        Deferred.add(thrown);
        return stub == null ? 0 : stub.onError;
      }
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

  /** {@code signature} is as the back end takes it. */
  Stubs(Dispatcher dispatcher, String signature) {
    this.dispatcher = dispatcher;
    this.signature = signature;
  }

  /** Returns the function pointer that calls {@code target} for as long as that is reachable. */
  synchronized long addressFor(Object target) {
    Stub stub = byTarget.get(new WeakKey(target, null));
    if (stub == null) {
      for (Object gone = collected.poll(); gone != null; gone = collected.poll()) {
        byAddress.remove(byTarget.remove(gone).address);
      }
      stub = new Stub(target, collected, newAddress());
      byTarget.put(stub, stub);
      byAddress.put(stub.address, stub);
      recent[placeOf(stub.address)] = stub;
    }
    return stub.address;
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

  private long newAddress() {
    if (blocks == null) {
      Bridge.ensureOpen();
      blocks = new PointerBlocks(signature, new Handler(this));
    }
    long address = blocks.next();
    while (byAddress.containsKey(address)) {
      address = blocks.next();
    }
    if (address != 0) {
      return address;
    }
    Handler handler = new Handler(this);
    handler.only = Native.BACKEND.newStub(signature, handler).address();
    return handler.only;
  }
}
