package org.bytedeco.javacpp;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds each thread's innermost {@link PointerScope}. The collector does not track what is in a
 * scope, so this also hands it the objects of the scopes that a thread left open when it ended.
 */
final class ThreadScopes {
  // The innermost scope is in an array of one, inside another that only the thread refers to. They
  // are of the JDK's classes, so that a thread with no open scope keeps no class loader alive.
  private static final ThreadLocal<Object[][]> CELLS = new ThreadLocal<>();
  private static final ReferenceQueue<Object> ENDED = new ReferenceQueue<>();
  private static final Set<Remains> REMAINS = ConcurrentHashMap.newKeySet();

  private static final class Remains extends PhantomReference<Object> {
    final Object[] cell;

    Remains(Object[][] holder) {
      super(holder, ENDED);
      cell = holder[0];
    }
  }

  private ThreadScopes() {}

  static PointerScope innermost() {
    Object[][] holder = CELLS.get();
    return holder == null ? null : (PointerScope) holder[0][0];
  }

  static void innermost(PointerScope scope) {
    releaseAbandoned();
    Object[][] holder = CELLS.get();
    if (holder == null) {
      holder = new Object[1][1];
      REMAINS.add(new Remains(holder));
      CELLS.set(holder);
    }
    holder[0][0] = scope;
  }

  /** Each scope does this as it opens and closes, so what is abandoned cannot pile up. */
  private static void releaseAbandoned() {
    for (Reference<?> found = ENDED.poll(); found != null; found = ENDED.poll()) {
      Remains remains = (Remains) found;
      REMAINS.remove(remains);
      PointerScope.abandon((PointerScope) remains.cell[0]);
    }
  }
}
