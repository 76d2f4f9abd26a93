package org.bytedeco.pytorch.extras;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Map;
import org.bytedeco.pytorch.Tensor;

/** Pickles a dict of contiguous tensors, whose storages are numbered in order from 0. */
final class PickleWriter {
  private static final int PROTOCOL = 2;

  private final ByteArrayOutputStream output = new ByteArrayOutputStream();

  private PickleWriter() {}

  static byte[] write(Map<String, Tensor> tensors) {
    PickleWriter writer = new PickleWriter();
    writer.emit(Pickle.PROTO, PROTOCOL, Pickle.EMPTY_DICT);
    int storage = 0;
    for (Map.Entry<String, Tensor> entry : tensors.entrySet()) {
      writer.string(entry.getKey());
      writer.tensor(entry.getValue(), ElementType.of(entry.getKey(), entry.getValue()), storage++);
      writer.emit(Pickle.SETITEM);
    }
    writer.emit(Pickle.STOP);
    return writer.output.toByteArray();
  }

  private void tensor(Tensor tensor, ElementType type, int storage) {
    boolean isTyped = type.hasStorageClass();
    global(isTyped ? Pickle.TENSOR : Pickle.TENSOR_WITH_DTYPE);
    emit(Pickle.MARK, Pickle.MARK);
    string("storage");
    global(isTyped ? type.python() : Pickle.UNTYPED_STORAGE);
    string(Integer.toString(storage));
    string("cpu");
    integer(isTyped ? tensor.numel() : tensor.nbytes());
    emit(Pickle.TUPLE, Pickle.BINPERSID);
    integer(0);
    tuple(tensor.shape());
    tuple(StoredTensor.contiguousStrides(tensor.shape()));
    // It needs no gradient, and has no hooks.
    emit(Pickle.NEWFALSE);
    global(Pickle.ORDERED_DICT);
    emit(Pickle.EMPTY_TUPLE, Pickle.REDUCE);
    if (!isTyped) {
      global(type.python());
    }
    emit(Pickle.TUPLE, Pickle.REDUCE);
  }

  private void tuple(long[] numbers) {
    emit(Pickle.MARK);
    for (long number : numbers) {
      integer(number);
    }
    emit(Pickle.TUPLE);
  }

  private void global(String name) {
    int dot = name.lastIndexOf('.');
    emit(Pickle.GLOBAL);
    output.writeBytes(
        (name.substring(0, dot) + '\n' + name.substring(dot + 1) + '\n').getBytes(UTF_8));
  }

  private void string(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    emit(Pickle.BINUNICODE);
    littleEndian(bytes.length, Integer.BYTES);
    output.writeBytes(bytes);
  }

  private void integer(long number) {
    emit(Pickle.LONG1, Long.BYTES);
    littleEndian(number, Long.BYTES);
  }

  private void littleEndian(long number, int bytes) {
    for (int i = 0; i < bytes; i++) {
      output.write((int) (number >> (i * Byte.SIZE)));
    }
  }

  private void emit(int... bytes) {
    for (int each : bytes) {
      output.write(each);
    }
  }
}
