package org.sunda.internal.call;

import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.sunda.internal.Owner;

/** Keeps what C++ has stored where no Java object stands for the place, until it is closed. */
public final class Statics {
  private static final int FIRST_SWEEP = 16;

  private final Set<Object> kept = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<Long, Object> places = new HashMap<>();
  private int nextSweep = FIRST_SWEEP;

  Statics() {}

  synchronized void keep(Object object) {
    if (kept.add(object) && kept.size() >= nextSweep) {
      kept.removeIf(other -> other instanceof Owner owner && owner.isClosed());
      nextSweep = Math.max(FIRST_SWEEP, 2 * kept.size());
    }
  }

  synchronized void keep(long place, Object object) {
    if (object == null) {
      places.remove(place);
    } else {
      places.put(place, object);
    }
  }
}
