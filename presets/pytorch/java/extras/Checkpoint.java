package org.bytedeco.pytorch.extras;

import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.UnaryOperator;
import org.bytedeco.pytorch.Tensor;

/**
 * All that {@link Weights#loadCheckpoint} found in a file, or one part of that. A method that asks
 * for another kind of value than is there throws an {@link IllegalStateException}.
 */
public final class Checkpoint {
  private static final int MOST_KEYS_SHOWN = 20;

  private final String path;
  private final Object value;

  Checkpoint(String path, Object value) {
    this.path = path;
    this.value = value;
  }

  /**
   * Returns this part as plain Java. A dict is a {@code Map}, in Python's order, and a list, tuple
   * or set is a {@code List}. The rest are {@code Tensor}, {@code String}, {@code Long} or {@code
   * BigInteger}, {@code Double}, {@code Boolean}, {@code byte[]}, null and {@link PythonObject}.
   */
  public Object value() {
    return value;
  }

  /** Returns whether {@link #get(String)} would find something. */
  public boolean has(String key) {
    return members() instanceof Map<?, ?> map && map.containsKey(key);
  }

  /** Returns whether {@link #get(long)} would find something. */
  public boolean has(long key) {
    if (value instanceof List<?> list) {
      return key >= 0 && key < list.size();
    }
    return members() instanceof Map<?, ?> map && map.containsKey(key);
  }

  /**
   * Returns a dict's item, or an object's attribute.
   *
   * @throws NoSuchElementException if there is none
   */
  public Checkpoint get(String key) {
    return part(key, has(key));
  }

  /**
   * Returns a list's item, or a dict's.
   *
   * @throws NoSuchElementException if there is none
   */
  public Checkpoint get(long key) {
    return part(key, has(key));
  }

  /** Returns how many items a dict or a list has. */
  public int size() {
    return members() instanceof Map<?, ?> map ? map.size() : as(List.class, "a collection").size();
  }

  /** Returns a whole number, which may be in a tensor of one element. */
  public long asLong() {
    Number number = number();
    boolean isWhole = number instanceof Double real && real % 1 == 0 && Math.abs(real) < 0x1p63;
    if (!(number instanceof Long || isWhole)) {
      throw new IllegalStateException(path + " is " + number + ", which is not a long");
    }
    return number.longValue();
  }

  /** Returns a number, which may be in a tensor of one element. */
  public double asDouble() {
    return number().doubleValue();
  }

  /** Returns a {@code bool}. */
  public boolean asBoolean() {
    return as(Boolean.class, "a boolean");
  }

  /** Returns a {@code str}. */
  public String asString() {
    return as(String.class, "a string");
  }

  /** Returns a tensor. */
  public Tensor asTensor() {
    return as(Tensor.class, "a tensor");
  }

  /** Returns the tensors in this part, named as {@link Weights#load} would name a file's. */
  public Map<String, Tensor> tensors() {
    try {
      Allowance allowance = new Allowance();
      allowance.grant(Integer.MAX_VALUE);
      return Trees.named(Trees.leaves(value, allowance), Tensor.class, UnaryOperator.identity());
    } catch (MalformedWeights e) {
      throw new IllegalStateException("Cannot list the tensors of " + path + ": " + e.getMessage());
    }
  }

  /** Returns the way here from the top, such as {@code checkpoint["optimizer"]["state"][0]}. */
  @Override
  public String toString() {
    return path;
  }

  private Object members() {
    if (value instanceof PythonObject object) {
      return object.items().isEmpty() ? object.state() : object.items();
    }
    return value;
  }

  private Checkpoint part(Object key, boolean isThere) {
    String name = key instanceof String ? "\"" + key + "\"" : key.toString();
    if (!isThere) {
      throw new NoSuchElementException("%s has no %s. It is %s.".formatted(path, name, describe()));
    }
    Object part =
        value instanceof List<?> list
            ? list.get(((Long) key).intValue())
            : ((Map<?, ?>) members()).get(key);
    return new Checkpoint(path + "[" + name + "]", part);
  }

  private Number number() {
    if (value instanceof Tensor tensor && tensor.numel() == 1 && !tensor.is_complex()) {
      return tensor.is_floating_point()
          ? (Number) tensor.item_double()
          : (Number) tensor.item_long();
    }
    return as(Number.class, "a number");
  }

  private <T> T as(Class<T> type, String what) {
    if (!type.isInstance(value)) {
      throw new IllegalStateException("%s is not %s. It is %s.".formatted(path, what, describe()));
    }
    return type.cast(value);
  }

  private String describe() {
    if (members() instanceof Map<?, ?> map) {
      return "a dict of "
          + map.keySet().stream().limit(MOST_KEYS_SHOWN).toList()
          + (map.size() > MOST_KEYS_SHOWN ? " and more" : "");
    }
    if (value instanceof List<?> list) {
      return "a list of " + list.size();
    }
    if (value instanceof Tensor tensor) {
      return "a tensor of " + tensor.numel();
    }
    return value instanceof byte[] ? "bytes" : String.valueOf(value);
  }
}
