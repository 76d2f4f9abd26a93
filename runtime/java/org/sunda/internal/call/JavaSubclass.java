package org.sunda.internal.call;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.bridge.Callee;
import org.sunda.internal.bridge.WeakJavaRef;
import org.sunda.internal.ownership.Owner;

/**
 * An object of a Java subclass, whose C++ half (its peer) sends its virtual calls to Java.
 *
 * <p>After {@code new Listener() { ... }}, the wrapper owns the C++ object, and that refers back
 * only weakly, so both can be collected. If the object is then given to a {@code std::unique_ptr},
 * it must stay usable for its callbacks. So its record is not marked as moved but pinned, with no
 * deleter, until C++ either destroys the object or hands it back.
 *
 * <p>This is the {@linkplain Owner#callback callback} of the owner record, so whatever keeps that
 * record keeps the wrapper.
 */
public record JavaSubclass(Object wrapper, Peer peer) {
  private static final Map<Long, Peer> BY_ADDRESS = new ConcurrentHashMap<>();

  /** The C++ object's reference to its Java object. */
  public static final class Peer extends WeakJavaRef {
    private final Class<?> generated;
    private volatile long address;
    // While C++ owns the object: its record, and what that had to free it with.
    private Owner given;
    private long deleter;

    public Peer(Object wrapper, Class<?> generated, Callee callee) {
      super(wrapper, callee);
      this.generated = generated;
    }

    /** Returns the generated class that the Java class extends. */
    public Class<?> generated() {
      return generated;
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

  /** Links the wrapper to its peer, unless its constructor has thrown. */
  public void register() {
    Owner owner = Wrappers.owner(wrapper);
    if (owner != null) {
      owner.callback(this);
      peer.address = ((Pointer) wrapper).address();
      BY_ADDRESS.put(peer.address, peer);
      SharedSubclasses.track(owner);
    }
  }

  /** Returns the subclass that a record is for, or null. */
  public static JavaSubclass of(Owner owner) {
    return owner != null && owner.callback() instanceof JavaSubclass subclass ? subclass : null;
  }

  /** Returns the wrapper whose C++ object starts at {@code address}, or null. */
  static Object at(long address) {
    Peer peer = BY_ADDRESS.isEmpty() ? null : BY_ADDRESS.get(address);
    return peer == null ? null : peer.get();
  }

  /**
   * If {@code owner} is a Java subclass's: keeps it usable until C++ frees it, and returns true.
   */
  static boolean give(Owner owner, String name) {
    JavaSubclass subclass = of(owner);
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
  static void reclaim(Object wrapper) {
    Owner owner = Wrappers.owner(wrapper);
    if (restoreDeleter(owner)) {
      owner.unpinAndReopen();
    }
  }

  /** The same for one that C++ never took, so that a close meanwhile still counts. */
  static void reclaimKeepingClose(Owner owner) {
    if (restoreDeleter(owner)) {
      owner.unpin();
    }
  }

  private static boolean restoreDeleter(Owner owner) {
    Peer peer = of(owner).peer();
    synchronized (peer) {
      if (peer.given == null) {
        return false;
      }
      peer.given = null;
      owner.rehold(owner.holding(), peer.deleter, owner.handle());
      return true;
    }
  }
}
