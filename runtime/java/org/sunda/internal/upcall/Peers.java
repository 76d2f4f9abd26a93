package org.sunda.internal.upcall;

import java.lang.foreign.ValueLayout;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.Owner;
import org.sunda.internal.Wrappers;
import org.sunda.internal.call.Args;
import org.sunda.internal.call.Scratch;
import org.sunda.internal.call.SharedSubclasses;

/** Objects of Java subclasses. Each has a C++ object that sends its virtual calls to Java. */
public final class Peers {
  private static final Map<Long, Peer> BY_ADDRESS = new ConcurrentHashMap<>();

  /**
   * The tag of such an object's owner record, through which whatever keeps that keeps the object.
   */
  private record Subclass(Object wrapper, Class<?> generated, Peer peer) {}

  /** The C++ object's hold on its Java object. */
  private static final class Peer extends WeakHold {
    private final Class<?> generated;
    private volatile long address;
    // While C++ owns the object: its record, and what that had to free it with.
    private Owner given;
    private long deleter;

    Peer(Object wrapper, Class<?> generated, Dispatcher dispatcher) {
      super(wrapper, dispatcher);
      this.generated = generated;
    }

    @Override
    public synchronized void released() {
      BY_ADDRESS.remove(address, this);
      if (given != null) {
        given.markMoved();
        given = null;
      }
    }
  }

  /** Links the wrapper to its peer once the constructor's call is over. */
  private record Construction(Object wrapper, Peer peer) implements Scratch.After {
    @Override
    public void run() {
      Owner owner = Wrappers.owner(wrapper);
      if (owner != null) {
        owner.tag(new Subclass(wrapper, peer.generated, peer));
        peer.address = ((Pointer) wrapper).address();
        BY_ADDRESS.put(peer.address, peer);
        SharedSubclasses.watch(owner);
      }
    }
  }

  private Peers() {}

  /** Returns the word from which the C++ constructor makes its {@code sunda::Peer}. */
  public static long subclassing(
      Scratch scratch, Object wrapper, Class<?> generated, Dispatcher dispatcher) {
    Bridge.connect(dispatcher.library());
    long overridden = dispatcher.overriddenBy(wrapper.getClass(), generated).address();
    Peer peer = new Peer(wrapper, generated, dispatcher);
    scratch.after(new Construction(wrapper, peer));
    return Holds.offer(scratch, peer, overridden);
  }

  /** For a class whose C++ subclass could not be built. */
  public static void refuseOverrides(Object wrapper, Class<?> generated, Dispatcher dispatcher) {
    for (byte flag :
        dispatcher.overriddenBy(wrapper.getClass(), generated).toArray(ValueLayout.JAVA_BYTE)) {
      if (flag != 0) {
        throw new UnsupportedOperationException(
            "C++ would not see the overrides of "
                + wrapper.getClass().getName()
                + ". For the cause, run: sunda explain "
                + generated.getSimpleName());
      }
    }
  }

  private static Subclass subclassOf(Owner owner) {
    return owner != null && owner.tag() instanceof Subclass subclass ? subclass : null;
  }

  /**
   * Returns the word for the receiver of a virtual method. A Java subclass only gets here through
   * {@code super} or by not overriding it, so the word then tells C++ not to call back.
   */
  public static long receiver(Object wrapper, long address) {
    Subclass subclass = subclassOf(Wrappers.owner(wrapper));
    return subclass != null && subclass.wrapper() == wrapper ? address | Long.MIN_VALUE : address;
  }

  /** Returns the address of the receiver of a protected method. */
  public static long subclass(Object wrapper, Class<?> generated) {
    long address = Args.address(wrapper, "this");
    Subclass subclass = subclassOf(Wrappers.owner(wrapper));
    if (subclass == null || subclass.wrapper() != wrapper || subclass.generated() != generated) {
      throw new UnsupportedOperationException(
          "This method is protected in C++: only a Java subclass of "
              + generated.getName()
              + " can call it");
    }
    return address;
  }

  /** Returns the Java subclass object whose C++ object starts at {@code address}, or null. */
  public static Object at(long address) {
    Peer peer = BY_ADDRESS.isEmpty() ? null : BY_ADDRESS.get(address);
    return peer == null ? null : peer.get();
  }

  /** Returns {@code argument} if C++ would call into Java through it, and else null. */
  public static Object ifJava(Object argument) {
    if (argument instanceof Pointer) {
      return Wrappers.isOwning(argument) && Wrappers.owner(argument).tag() != null
          ? argument
          : null;
    }
    return argument instanceof Owner owner && owner.tag() == null ? null : argument;
  }

  /**
   * If {@code owner} is a Java subclass's: keeps it usable until C++ frees it, and returns true.
   */
  public static boolean give(Owner owner, String name) {
    Subclass subclass = subclassOf(owner);
    if (subclass == null) {
      return false;
    }
    Peer peer = subclass.peer();
    synchronized (peer) {
      if (peer.given != null) {
        throw new IllegalArgumentException("C++ already owns " + name);
      }
      peer.given = owner;
      peer.deleter = owner.deleter();
      owner.pin();
      owner.rehold(owner.holding(), 0, owner.handle());
    }
    return true;
  }

  /** Undoes {@link #give} for an object that C++ has handed back. */
  public static void reclaim(Object wrapper) {
    Owner owner = Wrappers.owner(wrapper);
    Peer peer = subclassOf(owner).peer();
    synchronized (peer) {
      if (peer.given == null) {
        return;
      }
      peer.given = null;
      owner.rehold(owner.holding(), peer.deleter, owner.handle());
    }
    owner.unpinAndReopen();
  }
}
