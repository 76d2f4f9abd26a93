package org.bytedeco.tensorflow;

import static org.bytedeco.tensorflow.global.tensorflow.TF_AllocateTensor;
import static org.bytedeco.tensorflow.global.tensorflow.TF_DeleteTensor;
import static org.bytedeco.tensorflow.global.tensorflow.TF_NewTensor;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.bytedeco.javacpp.Pointer;

/** A tensor that Java owns. */
public abstract class AbstractTF_Tensor extends Pointer {
  public AbstractTF_Tensor(Pointer p) {
    super(p);
  }

  /** Memory that TensorFlow may use after its tensor is deleted, as an output that shares it. */
  private static final Map<Long, Pointer> LENT = new ConcurrentHashMap<>();

  private static final AtomicLong TICKETS = new AtomicLong();

  private static final Deallocator_Pointer_long_Pointer RETURN_LOAN =
      new Deallocator_Pointer_long_Pointer() {
        @Override
        public void call(Pointer data, long length, Pointer ticket) {
          LENT.remove(ticket.address());
        }
      }.retainReference();

  /**
   * Makes one over the data, from its position to its limit. TensorFlow copies it unless it is
   * aligned to 64 bytes, and it must not be closed until the tensor and the outputs computed from
   * it are deleted.
   */
  public static TF_Tensor newTensor(int dtype, long[] dims, Pointer data) {
    long bytes = Math.max(0, data.limit() - data.position()) * data.sizeof();
    long number = TICKETS.incrementAndGet();
    Pointer ticket =
        new Pointer() {
          {
            address = number;
          }
        };
    LENT.put(number, data);
    try {
      return owned(TF_NewTensor(dtype, dims, dims.length, data, bytes, RETURN_LOAN, ticket), bytes);
    } catch (RuntimeException e) {
      LENT.remove(number);
      throw e;
    }
  }

  /**
   * Makes one with this many bytes of its own, which {@link #delete}, a scope or the collector
   * frees.
   */
  public static TF_Tensor allocateTensor(int dtype, long[] dims, long length) {
    return owned(TF_AllocateTensor(dtype, dims, dims.length, length), length);
  }

  private static TF_Tensor owned(TF_Tensor made, long bytes) {
    if (made == null) {
      throw new IllegalArgumentException(
          bytes + " bytes are too few for a tensor of this type and shape.");
    }
    AbstractTF_Tensor owner = new TF_Tensor(made);
    return owner.deallocator(() -> TF_DeleteTensor(made));
  }

  /** Frees it now. */
  public void delete() {
    deallocate();
  }
}
