package org.bytedeco.pytorch.extras;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch.ScalarType;

/**
 * An element type, and what the two formats call it.
 *
 * @param safetensors null if that format lacks it
 * @param python the storage class that a pickle names, or the dtype for a type that has none
 */
record ElementType(ScalarType scalar, int bytes, String safetensors, String python) {
  private static final List<ElementType> ALL =
      List.of(
          new ElementType(ScalarType.Bool, 1, "BOOL", "torch.BoolStorage"),
          new ElementType(ScalarType.Byte, 1, "U8", "torch.ByteStorage"),
          new ElementType(ScalarType.Char, 1, "I8", "torch.CharStorage"),
          new ElementType(ScalarType.Short, 2, "I16", "torch.ShortStorage"),
          new ElementType(ScalarType.Int, 4, "I32", "torch.IntStorage"),
          new ElementType(ScalarType.Long, 8, "I64", "torch.LongStorage"),
          new ElementType(ScalarType.UInt16, 2, "U16", "torch.uint16"),
          new ElementType(ScalarType.UInt32, 4, "U32", "torch.uint32"),
          new ElementType(ScalarType.UInt64, 8, "U64", "torch.uint64"),
          new ElementType(ScalarType.Float8_e4m3fn, 1, "F8_E4M3", "torch.float8_e4m3fn"),
          new ElementType(ScalarType.Float8_e5m2, 1, "F8_E5M2", "torch.float8_e5m2"),
          new ElementType(ScalarType.Half, 2, "F16", "torch.HalfStorage"),
          new ElementType(ScalarType.BFloat16, 2, "BF16", "torch.BFloat16Storage"),
          new ElementType(ScalarType.Float, 4, "F32", "torch.FloatStorage"),
          new ElementType(ScalarType.Double, 8, "F64", "torch.DoubleStorage"),
          new ElementType(ScalarType.ComplexFloat, 8, "C64", "torch.ComplexFloatStorage"),
          new ElementType(ScalarType.ComplexDouble, 16, null, "torch.ComplexDoubleStorage"));

  static <K> Optional<ElementType> find(Function<ElementType, K> column, K key) {
    return ALL.stream().filter(type -> key.equals(column.apply(type))).findFirst();
  }

  static ElementType of(String name, Tensor tensor) {
    ScalarType scalar = tensor.scalar_type();
    return find(ElementType::scalar, scalar)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "Cannot save %s, a %s tensor. Convert it first.".formatted(name, scalar)));
  }

  boolean hasStorageClass() {
    return python.endsWith("Storage");
  }

  /** The size of a contiguous tensor whose shape came from a file. */
  long bytesOf(String name, long... shape) throws MalformedWeights {
    // The other dimensions of an empty tensor still make its strides.
    long product = bytes;
    boolean isEmpty = false;
    for (long size : shape) {
      isEmpty |= size == 0;
      if (size > Long.MAX_VALUE / product) {
        throw new MalformedWeights("the shape of %s is too large for any tensor", name);
      }
      product *= Math.max(size, 1);
    }
    return isEmpty ? 0 : product;
  }
}
