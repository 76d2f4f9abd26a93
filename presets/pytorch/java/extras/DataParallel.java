package org.bytedeco.pytorch.extras;

import static org.bytedeco.pytorch.global.torch.cat;
import static org.bytedeco.pytorch.global.torch.zeros_like;

import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.AllreduceOptions;
import org.bytedeco.pytorch.Module;
import org.bytedeco.pytorch.NoGradGuard;
import org.bytedeco.pytorch.ProcessGroupGloo;
import org.bytedeco.pytorch.ReduceOp;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch.ScalarType;

/**
 * One of several processes that train the same model on different data, over Gloo. Every process
 * must make the same calls in the same order. A call throws if another process has died, or has not
 * made it within the timeout.
 */
@SuppressWarnings("try")
public final class DataParallel implements AutoCloseable {
  private final ProcessGroupGloo group;

  private DataParallel(ProcessGroupGloo group) {
    this.group = group;
  }

  /**
   * Waits for the other processes, going by the variables that {@code torchrun} sets: {@code RANK},
   * {@code WORLD_SIZE}, {@code MASTER_ADDR} and {@code MASTER_PORT}.
   *
   * @param timeout how long to wait for another process, now and in each later call
   */
  public static DataParallel fromEnvironment(Duration timeout) {
    if (timeout.toMillis() <= 0) {
      throw new IllegalArgumentException("The timeout must be at least 1 ms, but is " + timeout);
    }
    try (PointerScope scope = new PointerScope()) {
      return new DataParallel(Rendezvous.join(timeout).retainReference());
    }
  }

  /** Returns this process's number, from 0. */
  public int rank() {
    return group.getRank();
  }

  /** Returns how many processes there are. */
  public int worldSize() {
    return group.getSize();
  }

  /** Returns the process group, for other collectives. It is closed along with this. */
  public ProcessGroupGloo group() {
    return group;
  }

  /** Gives every process the parameters and buffers of rank 0. */
  public void broadcast(Module module) {
    try (PointerScope scope = new PointerScope()) {
      Collection<Tensor> tensors = Weights.stateDict(module).values();
      requireSameShapes(tensors);
      exchange(tensors, flat -> group.broadcast(new TensorVector(flat))._wait());
    }
  }

  /**
   * Replaces each parameter's gradient with its mean over the processes. One that a process lacks
   * counts as zero there, and one that all lack stays undefined.
   */
  public void averageGradients(Module module) {
    try (PointerScope scope = new PointerScope();
        NoGradGuard guard = new NoGradGuard()) {
      List<Tensor> parameters = List.of(module.parameters().get());
      requireSameShapes(parameters);
      exchange(
          gradientsOfAnyRank(parameters),
          flat -> reduce(flat, ReduceOp.RedOpType.SUM).div_(new Scalar(worldSize())));
    }
  }

  /** Leaves the group. */
  @Override
  public void close() {
    group.close();
  }

  private List<Tensor> gradientsOfAnyRank(List<Tensor> parameters) {
    int[] here = parameters.stream().mapToInt(each -> each.grad().defined() ? 1 : 0).toArray();
    IntBuffer anywhere = reduce(Tensor.create(here), ReduceOp.RedOpType.MAX).createBuffer();
    List<Tensor> gradients = new ArrayList<>();
    for (int i = 0; i < here.length; i++) {
      Tensor parameter = parameters.get(i);
      if (anywhere.get(i) == 0) {
        continue;
      }
      if (here[i] == 0) {
        parameter.mutable_grad().put(zeros_like(parameter));
      } else if (parameter.grad().is_sparse()) {
        throw new IllegalArgumentException(
            "Sparse gradients cannot be averaged. Turn off the embedding's sparse option.");
      }
      gradients.add(parameter.grad());
    }
    return gradients;
  }

  /** Gloo ends the process if two ranks send different amounts. */
  private void requireSameShapes(Collection<Tensor> tensors) {
    long hash =
        tensors.stream()
            .map(each -> each.scalar_type() + Arrays.toString(each.shape()))
            .toList()
            .hashCode();
    LongBuffer most = reduce(Tensor.create(hash, -hash), ReduceOp.RedOpType.MAX).createBuffer();
    if (most.get(0) != -most.get(1)) {
      throw new IllegalArgumentException(
          "The ranks' modules differ in shapes or element types. Build the same one on each.");
    }
  }

  /** Sends one message for each element type, since a round trip costs more than a copy. */
  private static void exchange(Collection<Tensor> tensors, Consumer<Tensor> collective) {
    Map<ScalarType, List<Tensor>> buckets = new EnumMap<>(ScalarType.class);
    for (Tensor tensor : tensors) {
      buckets.computeIfAbsent(tensor.scalar_type(), type -> new ArrayList<>()).add(tensor);
    }
    for (List<Tensor> bucket : buckets.values()) {
      Tensor flat =
          cat(new TensorVector(bucket.stream().map(Tensor::flatten).toArray(Tensor[]::new)));
      collective.accept(flat);
      long start = 0;
      for (Tensor tensor : bucket) {
        tensor.copy_(flat.narrow(0, start, tensor.numel()).view_as(tensor));
        start += tensor.numel();
      }
    }
  }

  private Tensor reduce(Tensor tensor, ReduceOp.RedOpType operation) {
    AllreduceOptions options = new AllreduceOptions().reduceOp(new ReduceOp(operation));
    group.allreduce(new TensorVector(tensor), options)._wait();
    return tensor;
  }
}
