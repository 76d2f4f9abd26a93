package org.bytedeco.pytorch.extras;

import static org.bytedeco.pytorch.extras.MalformedWeights.count;
import static org.bytedeco.pytorch.extras.MalformedWeights.counts;
import static org.bytedeco.pytorch.extras.MalformedWeights.expect;

import java.util.Arrays;
import java.util.List;
import org.bytedeco.pytorch.LongOptional;
import org.bytedeco.pytorch.Tensor;

/** A view of a storage, as a pickle describes it. It is known to lie inside that storage. */
record PickledTensor(
    Storage storage, long offset, long[] shape, long[] strides, boolean isConj, boolean isNeg) {
  /** The archive's entry {@code data/KEY}. */
  record Storage(String key, ElementType type, long bytes) {
    long elements() {
      return bytes / type.bytes();
    }
  }

  /** The arguments are: storage, offset, shape, strides, requires_grad, hooks, [dtype], [flags]. */
  static PickledTensor of(String name, Object value) throws MalformedWeights {
    if (!(value instanceof PickleReader.Call call)
        || !List.of(Pickle.TENSOR, Pickle.TENSOR_WITH_DTYPE).contains(call.function())) {
      throw new MalformedWeights(
          "%s is not a tensor. In Python, save model.state_dict() on its own.", name);
    }
    List<?> arguments = call.arguments();
    boolean hasDtype = call.function().equals(Pickle.TENSOR_WITH_DTYPE);
    if (arguments.size() < (hasDtype ? 7 : 6)) {
      throw new MalformedWeights("the description of %s is incomplete", name);
    }
    Object flags = arguments.get(arguments.size() - 1);
    PickledTensor tensor =
        new PickledTensor(
            storage(name, arguments.get(0), hasDtype ? arguments.get(6) : null),
            count(arguments.get(1), "the offset of " + name),
            counts(arguments.get(2), "the shape of " + name),
            counts(arguments.get(3), "the strides of " + name),
            PickleReader.isSet(flags, "conj"),
            PickleReader.isSet(flags, "neg"));
    tensor.storage.type.bytesOf(name, tensor.shape);
    if (!tensor.fits()) {
      throw new MalformedWeights("%s does not fit in its storage", name);
    }
    return tensor;
  }

  Tensor viewOf(Tensor memory) {
    try (LongOptional start = new LongOptional(offset)) {
      Tensor view = memory.as_strided(shape, strides, start);
      view._set_conj(isConj);
      view._set_neg(isNeg);
      return view;
    }
  }

  /** The id is: "storage", its class, its key, its device, its size. */
  private static Storage storage(String name, Object id, Object dtype) throws MalformedWeights {
    String what = "the storage of " + name;
    List<?> fields = expect(List.class, id, what);
    if (fields.size() != 5) {
      throw new MalformedWeights("%s is incomplete", what);
    }
    String python =
        expect(PickleReader.Global.class, dtype == null ? fields.get(1) : dtype, what).name();
    ElementType type =
        ElementType.find(ElementType::python, python)
            .orElseThrow(() -> new MalformedWeights("%s has no element type", what));
    long size = count(fields.get(4), what);
    long bytes = dtype == null ? type.bytesOf(name, size) : size;
    if (bytes % type.bytes() != 0) {
      throw new MalformedWeights("%s ends inside an element", what);
    }
    return new Storage(expect(String.class, fields.get(2), what), type, bytes);
  }

  private boolean fits() {
    if (shape.length != strides.length) {
      return false;
    }
    try {
      long last = offset;
      for (int dim = 0; dim < shape.length; dim++) {
        last = Math.addExact(last, Math.multiplyExact(shape[dim] - 1, strides[dim]));
      }
      return last < storage.elements() || Arrays.stream(shape).anyMatch(size -> size == 0);
    } catch (ArithmeticException e) {
      return false;
    }
  }
}
