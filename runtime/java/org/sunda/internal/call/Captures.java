package org.sunda.internal.call;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.bytedeco.javacpp.Pointer;
import org.sunda.internal.ownership.Owner;

/**
 * Finds native objects that a lambda refers to, by reading fields. It runs none of the program's
 * code and does not look far, so it may miss some.
 */
public final class Captures {
  private static final int MOST_OBJECTS = 256;

  // The JDK's fields cannot be read, but these classes list what they hold with no lock.
  private static final Set<Class<?>> CONTAINERS =
      Set.of(
          ArrayList.class,
          ArrayDeque.class,
          HashSet.class,
          CopyOnWriteArrayList.class,
          HashMap.class,
          LinkedHashMap.class,
          ConcurrentHashMap.class);

  private static final ClassValue<Field[]> FIELDS =
      new ClassValue<>() {
        @Override
        protected Field[] computeValue(Class<?> type) {
          return fieldsOf(type).toArray(new Field[0]);
        }
      };

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final ArrayDeque<Object> pending = new ArrayDeque<>();

  private Captures() {}

  /** Returns their records, nearest first. */
  public static List<Owner> of(Object lambda) {
    Captures search = new Captures();
    List<Owner> found = new ArrayList<>();
    for (Object object = lambda; object != null; object = search.pending.poll()) {
      Owner owner = Wrappers.owner(object);
      if (owner != null) {
        found.add(owner);
      }
      try {
        search.enter(object);
      } catch (IllegalAccessException | RuntimeException changedMeanwhile) {
        continue;
      }
    }
    return found;
  }

  private void enter(Object object) throws IllegalAccessException {
    if (object instanceof Object[] array) {
      addAll(Arrays.asList(array));
    } else if (object instanceof AtomicReference<?> reference) {
      add(reference.get());
    } else if (CONTAINERS.contains(object.getClass())) {
      addAll(object instanceof Map<?, ?> map ? map.values() : (Collection<?>) object);
    } else {
      for (Field field : FIELDS.get(object.getClass())) {
        add(field.get(object));
      }
    }
  }

  private void addAll(Collection<?> objects) {
    // A large collection would use up the search.
    if (objects.size() <= MOST_OBJECTS / 8) {
      for (Object object : objects) {
        add(object);
      }
    }
  }

  private void add(Object object) {
    if (object != null && seen.size() < MOST_OBJECTS && seen.add(object)) {
      pending.add(object);
    }
  }

  private static List<Field> fieldsOf(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    try {
      for (Class<?> each = type;
          each != null && each != Pointer.class;
          each = each.getSuperclass()) {
        if (!each.getModule().isOpen(each.getPackageName(), Captures.class.getModule())) {
          break;
        }
        for (Field field : each.getDeclaredFields()) {
          if (!Modifier.isStatic(field.getModifiers())
              && !field.getType().isPrimitive()
              && field.trySetAccessible()) {
            fields.add(field);
          }
        }
      }
    } catch (LinkageError classOfFieldIsMissing) {
      return fields;
    }
    return fields;
  }
}
