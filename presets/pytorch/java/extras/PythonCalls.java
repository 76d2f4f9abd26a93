package org.bytedeco.pytorch.extras;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.bytedeco.pytorch.extras.MalformedWeights.count;
import static org.bytedeco.pytorch.extras.MalformedWeights.counts;
import static org.bytedeco.pytorch.extras.MalformedWeights.expect;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gives the results of the calls that a checkpoint's pickle asks for, and describes any other. */
final class PythonCalls {
  private static final int TENSOR_COST = 512;
  private static final int DIMENSION_COST = 32;

  interface Storages {
    StoredBytes find(String key, long size) throws MalformedWeights;
  }

  private final Storages storages;
  private final Allowance allowance;

  PythonCalls(Storages storages, Allowance allowance) {
    this.storages = storages;
    this.allowance = allowance;
  }

  /** Throws IndexOutOfBoundsException if an argument is missing. */
  Object result(String function, List<Object> arguments) throws MalformedWeights {
    Object known =
        switch (function) {
          case Pickle.TENSOR, Pickle.TENSOR_WITH_DTYPE -> tensor(function, arguments);
          case "torch._utils._rebuild_parameter", "torch._utils._rebuild_parameter_with_state" ->
              arguments.get(0);
          case "torch._tensor._rebuild_from_type_v2" -> withoutAttributes(arguments);
          case Pickle.ORDERED_DICT -> arguments.isEmpty() ? new LinkedHashMap<>() : null;
          case "collections.defaultdict" -> new LinkedHashMap<>();
          case "collections.Counter",
              "torch.Size",
              "builtins.set",
              "builtins.frozenset",
              "builtins.bytearray" ->
              arguments.isEmpty() ? null : arguments.get(0);
          case "builtins.bytes" -> arguments.isEmpty() ? new byte[0] : null;
          case "_codecs.encode" -> bytes(arguments);
          case "numpy.core.multiarray.scalar", "numpy._core.multiarray.scalar" -> number(arguments);
          default -> null;
        };
    return known != null ? known : new PythonObject(function, arguments);
  }

  /** The arguments are: storage, offset, shape, strides, requires_grad, hooks, [dtype], [flags]. */
  private Object tensor(String function, List<Object> arguments) throws MalformedWeights {
    // The storage's id is: "storage", its class, its key, its device, its size.
    List<?> id = expect(List.class, arguments.get(0), "a tensor's storage");
    boolean hasDtype = function.equals(Pickle.TENSOR_WITH_DTYPE);
    String python =
        expect(PythonObject.class, hasDtype ? arguments.get(6) : id.get(1), "a tensor's type")
            .type();
    ElementType type = ElementType.find(ElementType::python, python).orElse(null);
    if (type == null) {
      return new PythonObject(python, arguments);
    }
    long size = count(id.get(4), "a storage's size");
    String key = expect(String.class, id.get(2), "a storage's key");
    long[] shape = counts(arguments.get(2), "a tensor's shape");
    allowance.spend(TENSOR_COST + DIMENSION_COST * shape.length + key.length());
    Map<?, ?> flags = arguments.get(arguments.size() - 1) instanceof Map<?, ?> map ? map : Map.of();
    return new StoredTensor(
            storages.find(key, hasDtype ? size : type.bytesOf("a storage", size)),
            type,
            count(arguments.get(1), "a tensor's offset"),
            shape,
            counts(arguments.get(3), "a tensor's strides"),
            Boolean.TRUE.equals(flags.get("conj")),
            Boolean.TRUE.equals(flags.get("neg")))
        .checked();
  }

  /** The arguments are: the function that makes the plain tensor, a class, its arguments, state. */
  private Object withoutAttributes(List<Object> arguments) throws MalformedWeights {
    String function = expect(PythonObject.class, arguments.get(0), "a function").type();
    List<Object> inner = PickleReader.list(arguments.get(2), "a call's arguments");
    return function.equals(Pickle.TENSOR) || function.equals(Pickle.TENSOR_WITH_DTYPE)
        ? tensor(function, inner)
        : new PythonObject(function, inner);
  }

  private byte[] bytes(List<Object> arguments) throws MalformedWeights {
    if (arguments.get(0) instanceof String text && "latin1".equals(arguments.get(1))) {
      allowance.spend(text.length());
      return text.getBytes(ISO_8859_1);
    }
    return null;
  }

  /** A rate or a best score is often one of NumPy's numbers. */
  private static Object number(List<Object> arguments) {
    if (!(arguments.get(0) instanceof PythonObject dtype
        && dtype.arguments().get(0) instanceof String code
        && dtype.state() instanceof List<?> state
        && arguments.get(1) instanceof byte[] bytes)) {
      return null;
    }
    ByteBuffer value = ByteBuffer.wrap(bytes);
    value.order(">".equals(state.get(1)) ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    return switch (code) {
      case "f8" -> value.getDouble(0);
      case "f4" -> (double) value.getFloat(0);
      case "i8" -> value.getLong(0);
      case "i4" -> (long) value.getInt(0);
      case "b1" -> value.get(0) != 0;
      default -> null;
    };
  }
}
