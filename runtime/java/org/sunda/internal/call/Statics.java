package org.sunda.internal.call;

import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.platform.Log;

/** Keeps what C++ has stored where no Java object stands for the place, until it is closed. */
public final class Statics {
  private static final int FIRST_SWEEP = 16;
  private static final int SUSPICIOUSLY_MANY = 8192;

  private final Set<Object> kept = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<Long, Object> places = new HashMap<>();
  private int nextSweep = FIRST_SWEEP;
  private boolean hasWarned;

  Statics() {}

  synchronized void keep(Object object) {
    if (kept.add(object) && kept.size() >= nextSweep) {
      kept.removeIf(other -> other instanceof Owner owner && owner.isClosed());
      nextSweep = Math.max(FIRST_SWEEP, 2 * kept.size());
      if (kept.size() >= SUSPICIOUSLY_MANY && !hasWarned) {
        hasWarned = true;
        warn();
      }
    }
  }

  private void warn() {
    String caller =
        StackWalker.getInstance()
            .walk(
                frames ->
                    frames
                        .filter(frame -> !frame.getClassName().startsWith("org.sunda."))
                        .findFirst())
            .map(StackWalker.StackFrame::getMethodName)
            .orElse("a function");
    Log.warn(
        kept.size()
            + " objects and callbacks are kept in case C++ stored them, the last for "
            + caller
            + ". If it uses its argument only during the call, say so with `transient` in"
            + " sunda.toml.",
        null);
  }

  synchronized void keep(long place, Object object) {
    if (object == null) {
      places.remove(place);
    } else {
      places.put(place, object);
    }
  }
}
