package org.bytedeco.pytorch.extras;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.bytedeco.pytorch.Tensor;

/** Finds the tensors in a checkpoint's tree, whose parts may be shared. */
final class Trees {
  private static final int DEEPEST = 100;
  private static final int VISIT_COST = 8;
  private static final int LEAF_COST = 512;

  /** A tensor, or an object that Java cannot take the tensors out of, with the keys to it. */
  record Leaf(String name, Object value) {}

  private final Allowance allowance;
  private final List<Leaf> leaves = new ArrayList<>();
  private final List<Object> keys = new ArrayList<>();
  private final Set<Object> withoutTensors = identitySet();
  private Leaf firstObject;

  private Trees(Allowance allowance) {
    this.allowance = allowance;
  }

  static List<Leaf> leaves(Object tree, Allowance allowance) throws MalformedWeights {
    Trees walk = new Trees(allowance);
    walk.visit(tree);
    // Weights of some other kind, such as NumPy's arrays, should not look like an empty file.
    return walk.leaves.isEmpty() && walk.firstObject != null
        ? List.of(walk.firstObject)
        : walk.leaves;
  }

  /** Returns the tensors by their new names, and leaves out those whose new name is null. */
  static <T> Map<String, T> named(List<Leaf> leaves, Class<T> type, UnaryOperator<String> rename)
      throws MalformedWeights {
    Map<String, T> tensors = new LinkedHashMap<>();
    for (Leaf leaf : leaves) {
      String name = rename.apply(leaf.name);
      if (name == null) {
        continue;
      }
      if (leaf.value instanceof PythonObject object) {
        throw new MalformedWeights(
            "%s needs Python's %s, and only dense tensors can be read. In Python, save"
                + " model.state_dict().",
            leaf.name.isEmpty() ? "it" : leaf.name, object.type());
      }
      if (tensors.put(name, type.cast(leaf.value)) != null) {
        throw new MalformedWeights("two of its tensors would be named %s", name);
      }
    }
    return tensors;
  }

  /** Returns every list, map, object and tensor that the tree leads to, each once. */
  static Set<Object> parts(Object tree) {
    return parts(tree, identitySet());
  }

  /** Replaces what one of those parts holds. */
  @SuppressWarnings("unchecked")
  static void replaceIn(Object part, UnaryOperator<Object> replacement) {
    if (part instanceof List) {
      ((List<Object>) part).replaceAll(replacement);
    } else if (part instanceof Map) {
      ((Map<Object, Object>) part).replaceAll((key, value) -> replacement.apply(value));
    } else if (part instanceof PythonObject object) {
      object.setState(replacement.apply(object.state()));
    }
  }

  private void visit(Object value) throws MalformedWeights {
    allowance.spend(VISIT_COST);
    if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> item : map.entrySet()) {
        visit(item.getKey(), item.getValue());
      }
    } else if (value instanceof List<?> list) {
      for (int i = 0; i < list.size(); i++) {
        visit(i, list.get(i));
      }
    } else if (value instanceof PythonObject object && !holdsTensors(object)) {
      firstObject = firstObject == null ? leaf(object) : firstObject;
    } else if (value instanceof PythonObject || isTensor(value)) {
      leaves.add(leaf(value));
    }
  }

  private void visit(Object key, Object value) throws MalformedWeights {
    if (keys.size() == DEEPEST) {
      throw new MalformedWeights("it holds itself, or is nested over %d deep", DEEPEST);
    }
    keys.add(key);
    visit(value);
    keys.remove(keys.size() - 1);
  }

  private Leaf leaf(Object value) throws MalformedWeights {
    allowance.spend(LEAF_COST);
    List<String> words = new ArrayList<>();
    for (Object key : keys) {
      words.add(spell(key));
    }
    return new Leaf(String.join(".", words), value);
  }

  private String spell(Object key) throws MalformedWeights {
    if (key instanceof List<?> tuple) {
      List<String> words = new ArrayList<>();
      for (Object part : tuple) {
        words.add(spell(part));
      }
      key = "(" + String.join(", ", words) + ")";
    }
    String word = String.valueOf(key);
    allowance.spend(VISIT_COST + 2L * word.length());
    return word;
  }

  private boolean holdsTensors(PythonObject object) throws MalformedWeights {
    Set<Object> parts = parts(object, withoutTensors);
    boolean holdsTensors = false;
    for (Object part : parts) {
      allowance.spend(VISIT_COST * (1L + contents(part).size()));
      holdsTensors |= isTensor(part) || isOtherTensor(part);
    }
    if (!holdsTensors) {
      withoutTensors.addAll(parts);
    }
    return holdsTensors;
  }

  private static boolean isTensor(Object value) {
    return value instanceof StoredTensor || value instanceof Tensor;
  }

  /** A sparse, quantised or meta tensor, or a bare storage. */
  private static boolean isOtherTensor(Object value) {
    return value instanceof PythonObject object
        && object.type().startsWith("torch.")
        && (object.type().startsWith("torch._utils._rebuild") || object.type().endsWith("Storage"));
  }

  private static Set<Object> parts(Object tree, Set<Object> leftOut) {
    Set<Object> parts = identitySet();
    Deque<Iterable<?>> pending = new ArrayDeque<>(List.of(Collections.singleton(tree)));
    while (!pending.isEmpty()) {
      for (Object part : pending.pop()) {
        boolean isPart =
            part instanceof List
                || part instanceof Map
                || part instanceof PythonObject
                || isTensor(part);
        if (isPart && !leftOut.contains(part) && parts.add(part)) {
          pending.push(contents(part));
        }
      }
    }
    return parts;
  }

  private static Collection<?> contents(Object part) {
    if (part instanceof PythonObject object) {
      return Arrays.asList(object.arguments(), object.items(), object.state());
    }
    if (part instanceof Map<?, ?> map) {
      return map.values();
    }
    return part instanceof List<?> list ? list : List.of();
  }

  private static Set<Object> identitySet() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }
}
