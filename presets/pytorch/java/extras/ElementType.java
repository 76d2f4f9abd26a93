package org.bytedeco.pytorch.extras;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch.ScalarType;

/**
 * An element type, and what the two formats call it.
 *
 * @param bits of a number. Those of under a byte are packed, and the elements are then bytes.
 * @param safetensors null if that format lacks it
 * @param python the storage class that a pickle names, or the dtype for a type that has none
 */
record ElementType(ScalarType scalar, int bits, String safetensors, String python) {
  private static final List<ElementType> ALL =
      List.of(
          new ElementType(ScalarType.Bool, 8, "BOOL", "torch.BoolStorage"),
          new ElementType(ScalarType.Byte, 8, "U8", "torch.ByteStorage"),
          new ElementType(ScalarType.Char, 8, "I8", "torch.CharStorage"),
          new ElementType(ScalarType.Short, 16, "I16", "torch.ShortStorage"),
          new ElementType(ScalarType.Int, 32, "I32", "torch.IntStorage"),
          new ElementType(ScalarType.Long, 64, "I64", "torch.LongStorage"),
          new ElementType(ScalarType.UInt16, 16, "U16", "torch.uint16"),
          new ElementType(ScalarType.UInt32, 32, "U32", "torch.uint32"),
          new ElementType(ScalarType.UInt64, 64, "U64", "torch.uint64"),
          new ElementType(ScalarType.Float4_e2m1fn_x2, 4, "F4", "torch.float4_e2m1fn_x2"),
          // libtorch has no types for these two.
          new ElementType(ScalarType.Byte, 6, "F6_E2M3", null),
          new ElementType(ScalarType.Byte, 6, "F6_E3M2", null),
          new ElementType(ScalarType.Float8_e8m0fnu, 8, "F8_E8M0", "torch.float8_e8m0fnu"),
          new ElementType(ScalarType.Float8_e4m3fnuz, 8, "F8_E4M3FNUZ", "torch.float8_e4m3fnuz"),
          new ElementType(ScalarType.Float8_e5m2fnuz, 8, "F8_E5M2FNUZ", "torch.float8_e5m2fnuz"),
          new ElementType(ScalarType.Float8_e4m3fn, 8, "F8_E4M3", "torch.float8_e4m3fn"),
          new ElementType(ScalarType.Float8_e5m2, 8, "F8_E5M2", "torch.float8_e5m2"),
          new ElementType(ScalarType.Half, 16, "F16", "torch.HalfStorage"),
          new ElementType(ScalarType.BFloat16, 16, "BF16", "torch.BFloat16Storage"),
          new ElementType(ScalarType.Float, 32, "F32", "torch.FloatStorage"),
          new ElementType(ScalarType.Double, 64, "F64", "torch.DoubleStorage"),
          new ElementType(ScalarType.ComplexHalf, 32, null, "torch.complex32"),
          new ElementType(ScalarType.ComplexFloat, 64, "C64", "torch.ComplexFloatStorage"),
          new ElementType(ScalarType.ComplexDouble, 128, null, "torch.ComplexDoubleStorage"));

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

  /** The size of a tensor's element. */
  int bytes() {
    return Math.max(bits / Byte.SIZE, 1);
  }

  boolean isComplex() {
    return switch (scalar) {
      case ComplexHalf, ComplexFloat, ComplexDouble -> true;
      default -> false;
    };
  }

  /** The imaginary part of a conjugate is such a view. */
  boolean hasNegatedViews() {
    return switch (scalar) {
      case Half, BFloat16, Float, Double -> true;
      default -> isComplex();
    };
  }

  boolean hasStorageClass() {
    return python.endsWith("Storage");
  }

  /** The size of a contiguous tensor whose shape came from a file. */
  long bytesOf(String name, long... shape) throws MalformedWeights {
    // The other dimensions of an empty tensor still make its strides.
    long product = bytes();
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
