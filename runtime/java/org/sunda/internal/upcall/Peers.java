package org.sunda.internal.upcall;

import org.sunda.internal.call.Args;
import org.sunda.internal.call.JavaSubclass;
import org.sunda.internal.call.Lifetimes;
import org.sunda.internal.call.Scratch;
import org.sunda.internal.call.Wrappers;
import org.sunda.internal.protocol.Protocol;

/** What generated code needs for a class that Java may extend. See {@link JavaSubclass}. */
public final class Peers {
  private record Registration(JavaSubclass subclass) implements Scratch.After {
    @Override
    public void run() {
      subclass.register();
    }
  }

  private Peers() {}

  /** Returns the word from which the C++ constructor makes its {@code sunda::Peer}. */
  public static long subclassing(
      Scratch scratch, Object wrapper, Class<?> generated, Dispatcher dispatcher) {
    long overridden = dispatcher.overriddenBy(wrapper.getClass(), generated).address();
    JavaSubclass.Peer peer = new JavaSubclass.Peer(wrapper, generated, dispatcher);
    scratch.after(new Registration(new JavaSubclass(wrapper, peer)));
    return scratch.peer(peer, overridden);
  }

  /** For a class whose C++ subclass could not be built. */
  public static void refuseOverrides(Object wrapper, Class<?> generated, Dispatcher dispatcher) {
    if (dispatcher.overriddenBy(wrapper.getClass(), generated).isAny()) {
      throw new UnsupportedOperationException(
          "C++ would not see the overrides of "
              + wrapper.getClass().getName()
              + ". For the cause, run: sunda explain "
              + generated.getSimpleName());
    }
  }

  /**
   * Returns the word for the receiver of a virtual method. A Java subclass only gets here through
   * {@code super} or by not overriding it, so the word then tells C++ not to call back.
   */
  public static long receiver(Object wrapper, long address) {
    JavaSubclass subclass = JavaSubclass.of(Wrappers.owner(wrapper));
    boolean isSuperCall = subclass != null && subclass.wrapper() == wrapper;
    return isSuperCall ? address | Protocol.SUPER_CALL : address;
  }

  /** Returns the address of the receiver of a protected method. */
  public static long subclass(Object wrapper, Class<?> generated) {
    long address = Args.address(wrapper, "this");
    JavaSubclass subclass = JavaSubclass.of(Wrappers.owner(wrapper));
    if (subclass == null
        || subclass.wrapper() != wrapper
        || subclass.peer().generated() != generated) {
      throw new UnsupportedOperationException(
          "This method is protected in C++: only a Java subclass of "
              + generated.getName()
              + " can call it");
    }
    return address;
  }

  /** Returns {@code argument} if C++ would call into Java through it, and else null. */
  public static Object ifJava(Object argument) {
    return Lifetimes.leadsToJava(argument) ? argument : null;
  }
}
