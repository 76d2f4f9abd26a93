package org.sunda.internal.upcall;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sunda.internal.Collector;
import org.sunda.internal.Downcalls;
import org.sunda.internal.call.Words;

/**
 * The C function pointers of one signature. A stub is never freed, so a stale call cannot crash; it
 * serves another Java object once its own has been collected.
 */
final class Stubs {
  private static final int FIRST_COLLECTION = 2048;

  private final class Stub {
    volatile Target target;
    long address;
    boolean isGuarded;

    MemorySegment enterForStruct(long size, long[] arguments) {
      MemorySegment result =
          MemorySegment.ofArray(new long[(int) Math.ceilDiv(size, Long.BYTES)]).asSlice(0, size);
      enter(result, arguments);
      return result;
    }

    long enter(MemorySegment struct, long[] arguments) {
      try {
        if (!isGuarded && Downcalls.call(dispatcher.library().services().isStackLow()) != 0) {
          throw Deferred.overflow();
        }
        return dispatcher.invoke(target.get(), 0, new Frame(arguments, struct));
      } catch (Throwable thrown) {
        Deferred.add(thrown);
        return 0;
      }
    }
  }

  /** Compares by the identity of its referent. */
  private static final class Target extends WeakReference<Object> {
    private final int hash;

    Target(Object target, ReferenceQueue<Object> queue) {
      super(target, queue);
      hash = System.identityHashCode(target);
    }

    @Override
    public boolean equals(Object other) {
      return other == this
          || (other instanceof Target target && !refersTo(null) && refersTo(target.get()));
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }

  private final Dispatcher dispatcher;
  private final String signature;
  private final Map<Target, Stub> inUse = new HashMap<>();
  private final ArrayDeque<Stub> idle = new ArrayDeque<>();
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
  private int nextCollection = FIRST_COLLECTION;

  /** {@code signature} is as {@link Signatures} reads it. */
  Stubs(Dispatcher dispatcher, String signature) {
    this.dispatcher = dispatcher;
    this.signature = signature;
  }

  /** Returns the function pointer that calls {@code target} for as long as that is reachable. */
  synchronized long addressFor(Object target) {
    Stub stub = inUse.get(new Target(target, null));
    if (stub == null) {
      for (Object gone = collected.poll(); gone != null; gone = collected.poll()) {
        retire((Target) gone);
      }
      if (idle.isEmpty() && inUse.size() >= nextCollection) {
        collect();
      }
      stub = idle.isEmpty() ? newStub() : idle.removeFirst();
      stub.target = new Target(target, collected);
      inUse.put(stub.target, stub);
    }
    return stub.address;
  }

  private void retire(Target gone) {
    Stub stub = inUse.remove(gone);
    if (stub != null) {
      idle.addLast(stub);
    }
  }

  /** Stubs fill the code cache, which the garbage collector would not otherwise run for. */
  private void collect() {
    Collector.requestCollection();
    for (Target target : List.copyOf(inUse.keySet())) {
      if (target.refersTo(null)) {
        retire(target);
      }
    }
    nextCollection = Math.max(FIRST_COLLECTION, 2 * inUse.size());
  }

  @SuppressWarnings("restricted")
  private Stub newStub() {
    FunctionDescriptor shape = Signatures.parse(signature);
    Stub stub = new Stub();
    try {
      long bare =
          Linker.nativeLinker().upcallStub(entryOf(stub, shape), shape, Arena.global()).address();
      stub.address = Bridge.guard(dispatcher.library(), bare, shape);
      stub.isGuarded = stub.address != bare;
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
    return stub;
  }

  /** Adapts {@link Stub#enter} to the C signature: each value becomes a word, as for a thunk. */
  private static MethodHandle entryOf(Stub stub, FunctionDescriptor shape)
      throws ReflectiveOperationException {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    MethodType type = shape.toMethodType();
    MethodHandle entry;
    if (type.returnType() == MemorySegment.class) {
      MethodType enter = MethodType.methodType(MemorySegment.class, long.class, long[].class);
      long size = shape.returnLayout().orElseThrow().byteSize();
      entry = MethodHandles.insertArguments(lookup.bind(stub, "enterForStruct", enter), 0, size);
    } else {
      MethodType enter = MethodType.methodType(long.class, MemorySegment.class, long[].class);
      entry = lookup.bind(stub, "enter", enter).bindTo(null);
    }
    entry = entry.asCollector(long[].class, type.parameterCount());
    for (int i = 0; i < type.parameterCount(); i++) {
      if (type.parameterType(i) == MemorySegment.class) {
        MethodHandle address =
            lookup.findVirtual(MemorySegment.class, "address", MethodType.methodType(long.class));
        entry = MethodHandles.filterArguments(entry, i, address);
      } else if (isFloating(type.parameterType(i))) {
        MethodType toWord = MethodType.methodType(long.class, type.parameterType(i));
        entry =
            MethodHandles.filterArguments(entry, i, lookup.findStatic(Words.class, "of", toWord));
      }
    }
    if (isFloating(type.returnType())) {
      String name = type.returnType() == float.class ? "toFloat" : "toDouble";
      MethodType fromWord = MethodType.methodType(type.returnType(), long.class);
      entry =
          MethodHandles.filterReturnValue(entry, lookup.findStatic(Words.class, name, fromWord));
    }
    return MethodHandles.explicitCastArguments(entry, type);
  }

  private static boolean isFloating(Class<?> type) {
    return type == float.class || type == double.class;
  }
}
