package org.bytedeco.javacpp;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/**
 * Releases, when it is closed, every object that its thread came to own while it was open.
 *
 * <p>Scopes nest: an object joins the innermost one that accepts its class. To keep one for longer,
 * call {@link Pointer#retainReference()}.
 */
public class PointerScope implements AutoCloseable {
  private static final int FIRST_CAPACITY = 16;

  // Spares programs without scopes the thread-local. A thread always sees its own write.
  private static boolean everOpened;

  private final Class<? extends Pointer>[] forClasses;
  private final PointerScope outer;
  private Pointer[] pointers = new Pointer[FIRST_CAPACITY];
  private int size;
  private boolean closed;
  private boolean extended;

  /** Opens a scope for objects of every class. */
  public PointerScope() {
    this((Class<? extends Pointer>[]) null);
  }

  /** Opens a scope for objects of these classes only, or of every class if none is given. */
  @SafeVarargs
  @SuppressWarnings({"varargs", "this-escape"})
  public PointerScope(Class<? extends Pointer>... forClasses) {
    this.forClasses = forClasses;
    everOpened = true;
    outer = getInnerScope();
    ThreadScopes.innermost(this);
  }

  /** Returns this thread's innermost open scope, or null. */
  public static PointerScope getInnerScope() {
    return everOpened ? firstOpen(ThreadScopes.innermost()) : null;
  }

  /** Returns this thread's open scopes, innermost first. */
  public static Iterator<PointerScope> getScopeIterator() {
    List<PointerScope> scopes = new ArrayList<>();
    for (PointerScope scope = getInnerScope(); scope != null; scope = firstOpen(scope.outer)) {
      scopes.add(scope);
    }
    return scopes.iterator();
  }

  /** Skips the scopes that were closed out of order, or by another thread. */
  private static PointerScope firstOpen(PointerScope from) {
    PointerScope scope = from;
    while (scope != null && scope.closed) {
      scope = scope.outer;
    }
    return scope;
  }

  /** Returns the scope that a newly owned object joins, or null. */
  static PointerScope accepting(Pointer p) {
    PointerScope scope = getInnerScope();
    while (scope != null && !scope.accepts(p)) {
      scope = firstOpen(scope.outer);
    }
    return scope;
  }

  private boolean accepts(Pointer p) {
    if (forClasses == null || forClasses.length == 0) {
      return true;
    }
    for (Class<? extends Pointer> type : forClasses) {
      if (type != null && type.isInstance(p)) {
        return true;
      }
    }
    return false;
  }

  /** Adds a pointer whose count already includes this scope's reference. */
  final void push(Pointer p) {
    if (size == pointers.length) {
      pointers = Arrays.copyOf(pointers, Math.multiplyExact(size, size < 1024 ? 4 : 2));
    }
    pointers[size++] = p;
  }

  public Class<? extends Pointer>[] forClasses() {
    return forClasses;
  }

  /** Adds a reference to {@code p}, to be released when this scope is closed. */
  public PointerScope attach(Pointer p) {
    if (!accepts(p)) {
      throw new IllegalArgumentException(
          p + " is not of a class that this scope is for: " + Arrays.toString(forClasses));
    }
    p.retainReference();
    push(p);
    return this;
  }

  /** Removes {@code p} from this scope and releases a reference, which may free it. */
  public PointerScope detach(Pointer p) {
    // Not by equals, for which another object with the same value would do.
    int index = size - 1;
    while (index >= 0 && !p.isSameObject(pointers[index])) {
      index--;
    }
    if (index >= 0) {
      letEscape(pointers[index]);
      System.arraycopy(pointers, index + 1, pointers, index, --size - index);
      pointers[size] = null;
    }
    p.releaseReference();
    return this;
  }

  /** Makes the next {@link #close()} only leave the scope. The one after it releases. */
  public PointerScope extend() {
    extended = true;
    return this;
  }

  /** Leaves the scope, and releases its objects, newest first. */
  @Override
  public void close() {
    closed = true;
    if (ThreadScopes.innermost() == this) {
      ThreadScopes.innermost(firstOpen(outer));
    }
    if (!extended) {
      empty(false);
      return;
    }
    extended = false;
    letAllEscape();
  }

  /** For the innermost scope, or null, of a thread that has ended. */
  static void abandon(PointerScope innermost) {
    for (PointerScope scope = firstOpen(innermost); scope != null; scope = firstOpen(scope.outer)) {
      scope.letAllEscape();
    }
  }

  private void letAllEscape() {
    // Another thread may be closing an abandoned scope.
    for (Pointer p : pointers) {
      if (p != null) {
        letEscape(p);
      }
    }
  }

  /** Frees this scope's objects, newest first, whatever their reference counts. */
  public void deallocate() {
    empty(true);
  }

  /** Goes on past a deallocator that throws, and rethrows the first failure at the end. */
  private void empty(boolean force) {
    RuntimeException failure = null;
    while (size > 0) {
      Pointer p = pointers[--size];
      pointers[size] = null;
      try {
        if (p.owning && p.owner.isLeftToClose()) {
          continue;
        } else if (force) {
          p.deallocate();
        } else {
          p.releaseReference();
        }
      } catch (RuntimeException e) {
        if (failure == null) {
          failure = e;
        } else if (failure != e) {
          failure.addSuppressed(e);
        }
      }
      letEscape(p);
    }
    if (failure != null) {
      throw failure;
    }
  }

  /** An object born in a scope is tracked by the collector only once the scope lets go of it. */
  private static void letEscape(Pointer p) {
    if (p.owning) {
      p.owner.track();
    }
  }
}
